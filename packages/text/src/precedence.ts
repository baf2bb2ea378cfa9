import type { Expression } from "@nanoshade/ir";

/**
 * How a binary operator binds: its own level, and the loosest that may stand without parentheses on its left and on its
 * right. Levels are a language's own numbers, and the lowest binds most tightly.
 */
export interface Precedence {
  readonly own: number;
  readonly left: number;
  readonly right: number;
}

/** For an operator that groups from the left, as `a - b - c` does. */
export const leftAssociative = (own: number): Precedence => ({ own, left: own, right: own - 1 });

/** For an operator that cannot be chained, and takes on both sides nothing looser than `operands`. */
export const nonAssociative = (own: number, operands: number): Precedence => ({ own, left: operands, right: operands });

/** The text of an operand of some level, in parentheses if that is looser than its place allows. */
export const parenthesized = (text: string, level: number, loosest: number): string =>
  level > loosest ? `(${text})` : text;

/** The operator of a binary operation, `&&` and `||` included. */
export function operatorOf(node: Expression): string | undefined {
  return node.kind === "logical"
    ? node.op
    : node.kind === "builtin" && node.op.form === "binary"
      ? node.op.name
      : undefined;
}
