/** Turns reads that WGSL takes to differ between invocations into ones that it knows do not. */

import {
  type AddressSpace,
  atomicOf,
  type Block,
  Builder,
  type Expression,
  functionOf,
  globalOf,
  mapFunctions,
  mapShared,
  moduleWith,
  type Node,
  node,
  type PointerType,
  pointerTo,
  rootOf,
  Sym,
  type Tree,
  type Type,
  u32,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { withUnwrittenReadOnly } from "./read-only-buffers.ts";
import { isFixedPath } from "./recover-uniform-loads.ts";

/** The pointer that a load, or an atomic one, reads. */
const pointerOf = (read: Node): Expression => read.args[0] as Expression;

export const spaceRead = (read: Node): AddressSpace => (pointerOf(read).type as PointerType).space;

/** Declares read-only the buffers of these reads that nothing writes to. */
export function withBuffersReadOnly(tree: Tree, reads: ReadonlySet<Node>): Tree {
  return withUnwrittenReadOnly(
    tree,
    [...reads].map((read) => rootOf(pointerOf(read)).op as Sym),
  );
}

/** In a shader with no data race, all who come to a plain load of one place together read the same value. */
const isOneValue = (read: Node): boolean =>
  read.kind === "load" &&
  spaceRead(read) === "storage" &&
  read.type.size === 4 &&
  read.type.kind === "scalar" &&
  isFixedPath(pointerOf(read));

/**
 * Makes these reads go through `workgroupUniformLoad`. Waiting there only picks one of the orders that the invocations
 * could have had, provided that they all come to it, which the uniformity analysis goes on to check.
 */
export function withUniformLoads(tree: Tree, reads: ReadonlySet<Node>): Tree {
  const relay = new Sym("global", "relay", pointerTo(atomicOf(u32), "workgroup"));
  const b = new Builder();
  const given = new Sym("parameter", "value", u32);
  const body = b.block(() => {
    b.evaluate(b.op("atomicStore", b.use(relay), b.use(given)));
    b.return(b.op("workgroupUniformLoad", b.use(relay)));
  });
  const symbol = new Sym("function", "as_uniform", u32);
  const cast = (value: Expression, type: Type): Expression =>
    value.type === type ? value : node("bitcast", type, undefined, [value], value.span);
  let isRelayed = false;
  const visit = (original: Node): Node => {
    const args = mapShared<Node>(original.args, visit);
    const visited = args === original.args ? original : withArgs(original, args);
    if (!reads.has(original)) return visited;
    b.span = original.span;
    if (spaceRead(original) === "workgroup") return b.op("workgroupUniformLoad", pointerOf(visited));
    if (!isOneValue(original)) return visited;
    isRelayed = true;
    return cast(b.call(symbol, [cast(visited as Expression, u32)]), original.type);
  };
  const uniform = mapFunctions(tree, (fn) => withBody(fn, visit(fn.body) as Block));
  if (!isRelayed) return uniform;
  const helper = functionOf({ symbol, name: symbol.name, parameters: [{ symbol: given }], locals: [] }, body);
  return moduleWith(uniform, {
    globals: [...tree.globals, globalOf(relay, {})],
    functions: [helper, ...uniform.functions],
  });
}
