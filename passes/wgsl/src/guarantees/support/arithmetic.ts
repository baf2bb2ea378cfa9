/** Which operations on floats a compiler has a choice about. */

import { type BuiltinCall, isMatrixProduct, type Node, Scalars, type Sym, type Tree } from "@nanoshade/ir";
import type { ValueFlow } from "./value-flow.ts";

/** These give the same bits however they are compiled. */
const EXACT = new Set(
  "select abs sign min max clamp minNumber maxNumber clampNumber step ceil floor round trunc transpose".split(" "),
);

/** Whether a node computes floats that it may have to round. */
export const rounds = (node: Node): node is BuiltinCall =>
  node.kind === "builtin" &&
  (node.type.bit & Scalars.float) !== 0 &&
  node.op.form !== "unary" &&
  !EXACT.has(node.op.name);

/** Whether it is several steps in one, which a compiler can arrange as it likes. */
export function isCompound({ op, args }: BuiltinCall): boolean {
  if (op.form === "function") return op.name !== "toF16" && op.name !== "toF32";
  return op.name === "%" || isMatrixProduct(op, args[0].type, args[1].type);
}

/** Whether a node can hand on a float as it is. Casts of bits can, as a compiler sees through a pair of them. */
function passesOn(node: Node): boolean {
  const computes = node.kind === "builtin" || node.kind === "convert";
  return !computes || (!rounds(node) && !(node.type.bit & ~Scalars.float));
}

/** The nodes that one invocation may come to more than once. */
function repeatedIn({ functions }: Tree): Set<Node> {
  const repeated = new Set<Node>();
  const calls = new Map<Sym, number>();
  const visit = (node: Node, repeats: boolean): void => {
    if (repeats) repeated.add(node);
    if (node.kind === "call") calls.set(node.op, (calls.get(node.op) ?? 0) + (repeats ? 2 : 1));
    for (const arg of node.args) visit(arg, repeats || node.kind === "loop");
  };
  for (const { symbol, body } of functions.toReversed()) visit(body, (calls.get(symbol) ?? 0) > 1);
  return repeated;
}

/** Tells whether an operand of an operation may be the result of one of `earlier`, which it could be fused with. */
export function takingFrom(tree: Tree, flow: ValueFlow, earlier: readonly Node[]): (operation: Node) => boolean {
  const origins = flow.origins(earlier, passesOn);
  const repeated = repeatedIn(tree);
  // `x *= y` seems to take its own result, but can do so only on a second trip.
  return (operation) =>
    operation.args.some((arg) => origins.has(arg) && (origins.get(arg) !== operation || repeated.has(operation)));
}
