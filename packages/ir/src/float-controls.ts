/** What an operation can promise about how floats are computed. */

import { exponentOf, MAX_F16, roundToF16 } from "./values/float-bits.ts";

/** In the order in which SPIR-V numbers them. */
export const ROUNDINGS = ["nearest-even", "toward-zero", "up", "down"] as const;

/** Which way a conversion to f16 rounds. */
export type Rounding = (typeof ROUNDINGS)[number];

/** Bits that each allow a liberty with an operation. They are numbered as in SPIR-V. */
export const FastMath = {
  /** It may ignore infinities, NaNs and the sign of zero. */
  IgnoreSpecials: 0x1 | 0x2 | 0x4,
  /** It may be fused and reassociated, and may divide by a reciprocal. */
  Rearrange: 0x8 | 0x10000 | 0x20000 | 0x40000,
} as const;

/**
 * An operation that has these is computed as it is written: no pass folds or simplifies it. They can be empty, where
 * it is the entry point's modes that say how to compute.
 */
export interface FloatControls {
  /** It is never fused with another operation, or reassociated. */
  readonly precise?: boolean;
  /** The `FastMath` bits that it allows. */
  readonly fastMath?: number;
  /** For a conversion to f16. */
  readonly rounding?: Rounding;
}

/** The f16 that a number becomes under a rounding mode. */
export function roundedToF16(value: number, rounding: Rounding): number {
  if (rounding === "nearest-even" || !Number.isFinite(value)) return roundToF16(value);
  const unit = 2 ** (Math.max(exponentOf(value), -14) - 10);
  const round = rounding === "up" ? Math.ceil : rounding === "down" ? Math.floor : Math.trunc;
  const rounded = round(value / unit) * unit;
  if (Math.abs(rounded) <= MAX_F16) return rounded;
  return Math.sign(value) * (rounding === (value > 0 ? "up" : "down") ? Infinity : MAX_F16);
}
