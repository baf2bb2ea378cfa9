import type { BinaryOperator } from "../builtins/table.ts";
import { Scalars } from "../types/numeric.ts";
import type { Expression } from "./node.ts";

/**
 * If this is a comparison, the operator that always gives the other answer. Floats have none: with a NaN, `<` and `>=`
 * are both false, and some browsers make `==` and `!=` both false too.
 */
export function oppositeOf({ kind, op, args }: Expression): BinaryOperator | undefined {
  const opposite = kind === "builtin" ? op.row.comparison?.opposite : undefined;
  return opposite && !((args[0] as Expression).type.bit & Scalars.float) ? opposite : undefined;
}
