import { f16FromBits, f16ToBits, f32FromBits, f32ToBits } from "@nanoshade/ir";
import type { ScalarName } from "../layout.ts";
import type { Operand } from "./assembler.ts";

/** Four for the value, and one to say whether it is specified. */
export const BYTES_PER_REGISTER = 5;

/** Engines differ in the NaN that arithmetic gives, so every computed NaN becomes this one. */
export const QUIET_NAN = 0x7fc00000;

/** One invocation. A boolean is 0 or 1, and an f16 is held as the f32 of the same value. */
export class Lane {
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  /** 1 for each register whose value is not specified. */
  readonly unset: Uint8Array;
  readonly returns: number[] = [];
  pc = 0;
  state: "running" | "waiting" | "done" = "done";
  /** Tells it from the others that run beside it. */
  index = 0;
  /** Its writes have no effect. */
  helper = false;

  constructor(registers: number, buffer = new ArrayBuffer(registers * BYTES_PER_REGISTER), offset = 0) {
    this.ints = new Int32Array(buffer, offset, registers);
    this.floats = new Float32Array(buffer, offset, registers);
    this.unset = new Uint8Array(buffer, offset + registers * 4, registers);
  }

  read(at: number, scalar: ScalarName): number {
    if (scalar === "f32" || scalar === "f16") return this.floats[at];
    return scalar === "u32" ? this.ints[at] >>> 0 : this.ints[at];
  }

  /** An f16 must have been rounded already. */
  write(at: number, scalar: ScalarName, value: number, unset = 0): void {
    if (scalar !== "f32" && scalar !== "f16") this.ints[at] = value;
    else if (Number.isNaN(value)) this.ints[at] = QUIET_NAN;
    else this.floats[at] = value;
    this.unset[at] = unset;
  }

  /** 1 if any of these registers is unspecified. */
  anyUnset(at: number, count: number): number {
    let unset = 0;
    for (let i = 0; i < count; i++) unset |= this.unset[at + i];
    return unset;
  }

  hasUnset(operands: readonly Operand[]): boolean {
    return operands.some(({ at, layout }) => this.anyUnset(at, layout.scalars));
  }
}

/** From an f16's bits to its register's, keeping the payload of a NaN. */
export function widenHalf(bits: number): number {
  if ((bits & 0x7c00) !== 0x7c00) return f32ToBits(f16FromBits(bits)) | 0;
  return ((bits & 0x8000) << 16) | 0x7f800000 | ((bits & 0x3ff) << 13);
}

export function narrowHalf(bits: number): number {
  if ((bits & 0x7f800000) !== 0x7f800000) return f16ToBits(f32FromBits(bits));
  return ((bits >>> 16) & 0x8000) | 0x7c00 | ((bits >>> 13) & 0x3ff);
}
