/**
 * Flat: each function as one list, for back ends whose target has markers where Tree has nesting.
 *
 * | item | meaning |
 * |---|---|
 * | `block` | runs its instructions |
 * | `if`, `else`, `end-if` | the usual; `else` may be left out |
 * | `loop` … `repeat` | goes back to the `loop` if `repeat` has no condition, or if that is true |
 * | `break` | leaves the innermost loop if it has no condition, or if that is true |
 * | `return` | leaves the function |
 * | `unreachable` | no run gets here |
 *
 * Every function ends in `return` or `unreachable`. Variables are its `locals`, and expressions have no `&&` or `||`.
 * A `let` lasts until the `else`, `end-if` or `repeat` that closes the part it is in.
 */
import type { Expression, FunctionHeader, Instruction, Module } from "@nanoshade/ir";

/** Straight-line code, or a marker. */
export type FlatItem =
  | { readonly kind: "block"; readonly instructions: readonly Instruction[] }
  | { readonly kind: "if"; readonly condition: Expression }
  | { readonly kind: "break" | "repeat"; readonly condition: Expression | undefined }
  | { readonly kind: "return"; readonly value: Expression | undefined }
  | { readonly kind: "else" | "end-if" | "loop" | "unreachable" };

/** A function as one list, with markers in place of nesting. */
export interface FlatFunction extends FunctionHeader {
  readonly items: readonly FlatItem[];
}

/** A module whose functions are flat lists. */
export interface Flat extends Module<FlatFunction> {
  readonly language: "flat";
}
