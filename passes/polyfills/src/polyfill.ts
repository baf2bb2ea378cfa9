import type { Builder, Expression, FactName } from "@nanoshade/ir";

/** Computes a builtin from its operands, in terms of other builtins. */
export type Spelling = (b: Builder, ...args: Expression[]) => Expression;

export interface Polyfill {
  readonly write: Spelling;
  /** It uses an operand more than once, so it must be given ones that can be evaluated any number of times. */
  readonly repeatsOperands?: true;
  /** Facts that it cannot take. */
  readonly requires?: readonly FactName[];
  /** Facts that what it writes may have. */
  readonly introduces?: readonly (FactName | "unproven-uniformity")[];
}
