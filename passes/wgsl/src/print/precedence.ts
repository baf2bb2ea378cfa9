/** WGSL's operators are only partly ordered, so it needs more parentheses than C does. */
import { leftAssociative, nonAssociative, type Precedence } from "@nanoshade/text";

/** How tightly an expression binds, tightest first. */
export const Level = {
  Primary: 0,
  Unary: 1,
  Product: 2,
  Sum: 3,
  Shift: 4,
  Comparison: 5,
  Bitwise: 6,
  Logical: 7,
} as const;

const PRODUCT = leftAssociative(Level.Product);
const SUM = leftAssociative(Level.Sum);
const SHIFT = nonAssociative(Level.Shift, Level.Unary);
const COMPARISON = nonAssociative(Level.Comparison, Level.Shift);
const BITWISE = nonAssociative(Level.Bitwise, Level.Unary);
const LOGICAL = nonAssociative(Level.Logical, Level.Comparison);

export function precedenceOf(operator: string): Precedence {
  if (operator === "*" || operator === "/" || operator === "%") return PRODUCT;
  if (operator === "+" || operator === "-") return SUM;
  if (operator === "<<" || operator === ">>") return SHIFT;
  if (operator === "&" || operator === "|" || operator === "^") return BITWISE;
  return operator === "&&" || operator === "||" ? LOGICAL : COMPARISON;
}

/** The loosest level that may stand bare on the left of an operator. `inner` is the operand's own, if it is binary. */
export function loosestOnLeft(operator: string, inner: string | undefined): number {
  const { own, left } = precedenceOf(operator);
  return own >= Level.Bitwise && inner === operator ? own : left;
}

/** The same on the right. In `a < b >> c`, the first `>` would close a template list. */
export function loosestOnRight(operator: string, inner: string | undefined): number {
  return operator === "<" && inner === ">>" ? Level.Sum : precedenceOf(operator).right;
}
