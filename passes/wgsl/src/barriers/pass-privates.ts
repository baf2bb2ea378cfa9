import {
  Allowance,
  callsOf,
  functionOf,
  type Global,
  globalsOf,
  Has,
  Inexpressible,
  LIMITS,
  make,
  mapFunctions,
  moduleWith,
  type Node,
  type PointerType,
  pointerTo,
  type Sym,
  storedType,
  type Tree,
  walk,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { Mover } from "@nanoshade/transform";
import { variablesRead } from "./uniform-reads.ts";

const isPrivate = ({ symbol }: Global): boolean => (symbol.type as PointerType).space === "private";

/** Also passes each function the variables that it needs. */
class PrivateMover extends Mover {
  private readonly needs: ReadonlyMap<unknown, readonly Global[]>;

  constructor(homes: ReadonlyMap<Sym, Sym>, needs: PrivateMover["needs"]) {
    super(homes, Has.Reference);
    this.needs = needs;
  }

  protected override finish(visited: Node): Node {
    const needed = visited.kind === "call" ? (this.needs.get(visited.op) ?? []) : [];
    if (needed.length === 0) return visited;
    return withArgs(visited, [
      ...visited.args,
      ...needed.map(({ symbol }) => make.use(this.homes.get(symbol) as Sym, visited.span)),
    ]);
  }
}

/**
 * WGSL's uniformity analysis follows what a function's variables hold, and gives up at a private one. So each entry
 * point declares the private variables that it uses, and passes them on by pointer. With `reads`, only those move that
 * are read there.
 *
 * Before: `var<private> n: u32; fn wait() { if n > 0u { … } } @compute fn main() { n = count; wait(); }`
 * After:  `fn wait(n: ptr<function, u32>) { if *n > 0u { … } } @compute fn main() { var n: u32; n = count; wait(&n); }`
 */
export function withPrivatesPassed(tree: Tree, reads?: ReadonlySet<Node>): Tree {
  const read = reads && variablesRead(reads);
  const moving = tree.globals.filter((global) => isPrivate(global) && (read?.has(global.symbol) ?? true));
  const privates = new Map<unknown, Global>(moving.map((global) => [global.symbol, global]));
  if (privates.size === 0) return tree;
  const needs = new Map<unknown, readonly Global[]>();
  const allowance = new Allowance(tree, "passing the private variables that a barrier depends on");
  const passing = mapFunctions(tree, (fn) => {
    const own = [...globalsOf(fn)].flatMap((symbol) => privates.get(symbol) ?? []);
    const needed = [...new Set([...own, ...[...new Set(callsOf(fn))].flatMap((callee) => needs.get(callee) ?? [])])];
    if (!fn.entryPoint && fn.parameters.length + needed.length > LIMITS.parameters) {
      throw new Inexpressible(
        tree,
        `a barrier that depends on one of over ${LIMITS.parameters} private variables`,
        fn.symbol.span,
      );
    }
    needs.set(fn.symbol, needed);
    allowance.spend(needed.length, fn.symbol.span);
    walk(fn.body, ({ kind, op, span }) => kind === "call" && allowance.spend(needs.get(op)?.length ?? 0, span));
    const homes = needed.map(({ name, symbol }) =>
      symbol.with({
        kind: fn.entryPoint ? "var" : "parameter",
        name,
        type: pointerTo(storedType(symbol.type), "function"),
      }),
    );
    const body = new PrivateMover(new Map(needed.map(({ symbol }, i) => [symbol, homes[i]])), needs).visit(fn.body);
    if (!fn.entryPoint)
      return functionOf({ ...fn, parameters: [...fn.parameters, ...homes.map((symbol) => ({ symbol }))] }, body);
    const declarations = needed.map(({ initializer }, i) =>
      make.statement("var", homes[i], initializer ? [initializer] : make.NO_ARGS, fn.symbol.span),
    );
    return withBody(fn, make.prepended(declarations, body));
  });
  return moduleWith(passing, { globals: tree.globals.filter(({ symbol }) => !privates.has(symbol)) });
}
