/** Which operations on floats a compiler has a choice about. */

import { type BuiltinCall, isMatrixProduct, type Node, Scalars } from "@nanoshade/ir";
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

/** Tells whether an operand of an operation may be the result of one of `earlier`, which it could be fused with. */
export function takingFrom(flow: ValueFlow, earlier: readonly Node[]): (operation: Node) => boolean {
  const results = flow.after(earlier, (node) => !rounds(node) && !(node.type.bit & ~Scalars.float));
  return ({ args }) => args.some((arg) => results.has(arg));
}
