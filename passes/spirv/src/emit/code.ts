import type { Expression, Type } from "@nanoshade/ir";
import type { VariableEmitter } from "./variables.ts";

/** What the code for a builtin needs from the function being written. Numbers are ids. */
export interface Code {
  readonly module: VariableEmitter;
  /** Writes the code for an expression. */
  expression(node: Expression): number;
  /** As `expression`, but a scalar is repeated to fill a vector of `count` components. */
  widened(node: Expression, count: number): number;
  /** Writes an instruction with a result. A negative opcode is one of GLSL.std.450. */
  value(opcode: number, type: Type, operands: number[]): number;
  /** Writes an instruction with no result. */
  act(opcode: number, operands: readonly number[]): void;
}
