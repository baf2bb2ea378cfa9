import {
  type Expression,
  isConstructible,
  type Let,
  make,
  pointerTo,
  type Store,
  Sym,
  substitute,
  walk,
  withArgs,
} from "@nanoshade/ir";

/**
 * Moves `let`s into variables, so that they can be used outside their scope. No variable can hold a pointer or a
 * texture: those are written out at each use, and it is their indices that are kept.
 */
export class Demoter {
  readonly variables: Sym[] = [];
  /** What stands for each symbol whose `let` has been replaced. */
  readonly replacements = new Map<Sym, Expression>();
  private readonly demoted: Set<Sym>;

  /** `definitionOf` may leave out a `let` that is in scope wherever these are used. */
  constructor(lets: Iterable<Let>, definitionOf: (symbol: Sym) => Let | undefined) {
    const all = new Set(lets);
    // A pointer that is written out needs the pointers that it is made from written out too.
    for (const { op, args } of all) {
      if (isConstructible(op.type)) continue;
      walk(args[0], (node) => {
        const base = node.kind === "value" && !isConstructible(node.type) && definitionOf(node.op);
        if (base) all.add(base);
      });
    }
    this.demoted = new Set([...all].map(({ op }) => op));
  }

  /** What a `let` becomes. Definitions must be given before their uses. */
  replace(definition: Let): (Let | Store)[] {
    const { op: symbol } = definition;
    const updated = substitute(definition, this.replacements);
    if (!this.demoted.has(symbol)) return [updated];
    const stores: Store[] = [];
    const [value] = updated.args;
    this.replacements.set(
      symbol,
      isConstructible(value.type) ? this.keep(value, stores, symbol) : this.keepOperands(value, stores),
    );
    return stores;
  }

  private keep(value: Expression, stores: Store[], named?: Sym): Expression {
    const type = pointerTo(value.type, "function");
    const variable = named?.with({ kind: "var", type }) ?? new Sym("var", "", type);
    this.variables.push(variable);
    stores.push(make.store(make.use(variable), value, value.span) as Store);
    return make.load(make.use(variable));
  }

  private keepOperands(value: Expression, stores: Store[]): Expression {
    if (value.args.length === 0) return value;
    const operands = value.args.map((arg) => {
      if (arg.kind === "constant") return arg;
      return isConstructible(arg.type) ? this.keep(arg, stores) : this.keepOperands(arg, stores);
    });
    return withArgs(value, operands);
  }
}
