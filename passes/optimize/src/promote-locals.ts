import {
  type Atom,
  controlFlowOf,
  type DominatorTree,
  dominanceFrontiersOf,
  dominatorsOf,
  type Exit,
  type Expression,
  fixedPosition,
  type GraphFunction,
  type Instruction,
  make,
  node,
  type Phi,
  partCount,
  rootOf,
  type Sym,
  staysInMemory,
  storedType,
  valueType,
  withBlocks,
  withContents,
} from "@nanoshade/ir";
import { type AccessKind, forEachAccess, isValuePath, rebased, variableOf } from "./support/accesses.ts";
import { functionPass } from "./support/function-pass.ts";
import { rewriteValues, type Site, type ValueRules } from "./support/values.ts";

class Variable {
  /** The blocks that store to it. */
  readonly stores: number[] = [];
  /** The blocks that read it before they store to it. */
  readonly reads: number[] = [];
  /** The values that it is given in the blocks that dominate the one being rewritten, the latest last. */
  readonly values: { readonly block: number; readonly value: Atom }[] = [];
}

function isPromotable(pointer: Expression, kind: AccessKind): boolean {
  if (kind !== "store") return kind === "load" && isValuePath(pointer);
  if (pointer.kind === "variable") return true;
  const base = pointer.args[0] as Expression;
  return base.kind === "variable" && storedType(base.type).kind === "vector" && fixedPosition(pointer) !== undefined;
}

function promotableVariables(fn: GraphFunction): Map<Sym, Variable> {
  const variables = new Map<Sym, Variable>();
  for (const local of fn.locals) if (!staysInMemory.get(local)) variables.set(local, new Variable());
  forEachAccess(fn, (symbol, pointer, kind, block) => {
    const variable = variables.get(symbol);
    if (!variable) return;
    if (!isPromotable(pointer, kind)) variables.delete(symbol);
    if (variable.stores.at(-1) === block) return;
    const readsOld = kind === "load" || pointer.kind !== "variable";
    if (readsOld && variable.reads.at(-1) !== block) variable.reads.push(block);
    if (kind === "store") variable.stores.push(block);
  });
  return variables;
}

interface NewPhi extends Phi {
  readonly variable: Sym;
  readonly incoming: Phi["incoming"][number][];
}

/**
 * How many operands a variable's phis may have: this many, and some more for each block that uses it. If each of `n`
 * cases of a switch set a variable of its own, their phis would have `n * n`.
 */
const FREE_OPERANDS = 48;
const OPERANDS_PER_USE = 8;

/** The blocks where a variable's values meet (Cytron et al., 1991), unless its phis there would be too large. */
function joinsOf(fn: GraphFunction, { stores, reads }: Variable): Iterable<number> | undefined {
  if (reads.length === 0 || stores.length === 0) return [];
  const dominators = dominatorsOf(fn);
  const frontiers = dominanceFrontiersOf(fn);
  const { predecessors } = controlFlowOf(fn);
  // A store that comes before every read is a declaration, and outside its scope the variable is dead.
  const isScoped = reads.every((block) => block !== stores[0] && dominators.dominates(stores[0], block));
  const scope = isScoped ? stores[0] : 0;
  let room = FREE_OPERANDS + OPERANDS_PER_USE * (stores.length + reads.length);
  const joins = new Set<number>();
  const pending = stores.slice();
  for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
    for (const join of frontiers[block]) {
      if (joins.has(join) || join === scope || !dominators.dominates(scope, join)) continue;
      room -= predecessors[join].length;
      if (room < 0) return undefined;
      joins.add(join);
      pending.push(join);
    }
  }
  return joins;
}

type NewPhis = readonly (readonly NewPhi[] | undefined)[];

/** The phis that each block needs. A variable whose phis would be too large is taken out of `variables`. */
function placePhis(fn: GraphFunction, variables: Map<Sym, Variable>): NewPhis {
  const phis = fn.blocks.map((): NewPhi[] | undefined => undefined);
  for (const [variable, uses] of variables) {
    const joins = joinsOf(fn, uses);
    if (!joins) variables.delete(variable);
    for (const join of joins ?? []) {
      const symbol = variable.with({ kind: "let", type: valueType(storedType(variable.type)) });
      phis[join] ??= [];
      phis[join].push({ symbol, variable, incoming: [] });
    }
  }
  return phis;
}

class Renamer implements ValueRules {
  readonly order: readonly number[];
  private readonly phis: NewPhis;
  private readonly variables: ReadonlyMap<Sym, Variable>;
  private readonly dominators: DominatorTree;

  constructor(fn: GraphFunction, variables: ReadonlyMap<Sym, Variable>, phis: NewPhis) {
    this.variables = variables;
    this.phis = phis;
    this.dominators = dominatorsOf(fn);
    const { parent, preorder } = this.dominators;
    this.order = [...preorder, ...[...fn.blocks.keys()].filter((block) => parent[block] < 0)];
  }

  enter({ block }: Site): void {
    for (const { symbol, variable } of this.phis[block] ?? []) this.write(variable, make.use(symbol) as Atom, block);
  }

  value(load: Expression, site: Site): Expression | undefined {
    const variable = load.kind === "load" && variableOf(load.args[0]);
    if (!variable || !this.variables.has(variable)) return undefined;
    const [pointer] = load.args;
    // Only the last step can have an index that is not constant, so the others can be taken ahead of time.
    return rebased(pointer, rootOf(pointer), this.read(variable, site.block), (part) => site.name(part));
  }

  instruction(store: Instruction, site: Site): null | undefined {
    const variable = store.kind === "store" && variableOf(store.args[0]);
    if (!variable || !this.variables.has(variable)) return undefined;
    let value = site.name(store.args[1]);
    const position = fixedPosition(store.args[0]);
    if (position !== undefined) {
      const old = this.read(variable, site.block);
      const parts = Array.from({ length: partCount(old.type) }, (_, i) =>
        i === position ? value : site.name(make.member(old, i)),
      );
      value = site.name(node("construct", old.type, undefined, parts, store.span));
    }
    this.write(variable, value, site.block);
    return null;
  }

  exit({ targets }: Exit, { block }: Site): undefined {
    const isReached = this.dominators.parent[block] >= 0;
    for (const target of targets) {
      for (const { symbol, variable, incoming } of this.phis[target] ?? []) {
        if (incoming.at(-1)?.from === block) break;
        incoming.push({ from: block, value: isReached ? this.read(variable, block) : (make.use(symbol) as Atom) });
      }
    }
  }

  private write(variable: Sym, value: Atom, block: number): void {
    this.variables.get(variable)?.values.push({ block, value });
  }

  /** What a variable holds before its first store is not specified, so zero will do. */
  private read(variable: Sym, block: number): Atom {
    const { values } = this.variables.get(variable) as Variable;
    while (values.length > 0 && !this.dominators.dominates(values[values.length - 1].block, block)) values.pop();
    return values.at(-1)?.value ?? make.zero(valueType(storedType(variable.type)));
  }
}

/**
 * Turns variables into SSA values and phis, which is what lets the other passes see through them. A variable stays in
 * memory if its address is passed on, if an array in it is indexed at run time, or if a part of it other than a
 * vector's component is stored to: `split-aggregates` sees to those. It also stays if its phis would far outweigh its uses,
 * or if it is marked to.
 *
 * Before: `block0: x = 1 / branch c -> block1, block2 / block1: x = 2 / jump block2 / block2: return x`
 * After:  `block0: branch c -> block1, block2 / block1: jump block2 / block2: return phi(block0: 1, block1: 2)`
 */
export const promoteLocals = functionPass("promote-locals", "Turns variables into SSA values and phis", (fn) => {
  if (fn.locals.length === 0) return fn;
  const variables = promotableVariables(fn);
  const phis = placePhis(fn, variables);
  if (variables.size === 0) return fn;
  const blocks = rewriteValues(fn, new Renamer(fn, variables, phis)).blocks.map((block, position) => {
    const added = phis[position]?.map(({ symbol, incoming }) => ({ symbol, incoming }));
    return added ? withContents(block, block.instructions, block.exit, [...block.phis, ...added]) : block;
  });
  return withBlocks(
    fn,
    blocks,
    fn.locals.filter((local) => !variables.has(local)),
  );
});
