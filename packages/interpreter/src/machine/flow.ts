import type { Layout } from "../layout.ts";
import type { Operand } from "./assembler.ts";

/** Memory that invocations share. The address is the value of the register `base`, plus `offset`. */
export interface Address {
  readonly region: number;
  readonly base: number;
  readonly offset: number;
  readonly layout: Layout;
}

/** Sets `result` from `operands`, and does nothing else, so that it can be done again. */
export interface Computation {
  readonly kind: "whole" | "each";
  /** The builtin, which tells how accurate it must be. */
  readonly name: string;
  readonly operands: readonly Operand[];
  readonly result: Operand;
}

/** Sets `result` in each active invocation from `operand` in all of them. */
export interface Cooperation {
  readonly kind: "combine";
  readonly name: string;
  readonly operand: Operand;
  readonly result: Operand;
}

export interface TexelAccess {
  readonly kind: "texel";
  readonly texture: number;
  readonly address: readonly Operand[];
  readonly stored: readonly Operand[];
  readonly result: Operand | undefined;
}

/** What a step or a meeting reads and writes, which the code of an instruction would otherwise tell. */
export type Flow =
  | Computation
  | Cooperation
  | TexelAccess
  /** Each invocation takes the values of another. The meeting itself tells the tracker whose. */
  | { readonly kind: "exchange"; readonly result: Operand }
  | { readonly kind: "load" | "store"; readonly address: Address; readonly at: number }
  | { readonly kind: "atomic"; readonly address: Address; readonly operands: readonly number[]; readonly old: number };
