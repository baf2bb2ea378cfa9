import { abstractFloat, bool, f16, f32, i32, SCALAR_TYPES, scalarIndex, u32 } from "../types/numeric.ts";
import type { ScalarType } from "../types/type.ts";
import { MAX_F16, roundToF16 } from "./float-bits.ts";

/** An evaluation that is forbidden before a shader runs, such as one that overflows. */
export class EvaluationError extends Error {}

/** How numbers of one scalar type are computed with. Kernels are written once, against this. */
export interface Arithmetic {
  readonly type: ScalarType;
  /** Whether this is constant evaluation, where an infinity or a NaN is an `EvaluationError`. */
  readonly strict: boolean;
  /** Brings an exact result into the type: a float is rounded, an integer wraps. */
  readonly round: (exact: number) => number;
  readonly multiply: (a: number, b: number) => number;
}

const ROUNDING = new Map<ScalarType, (exact: number) => number>([
  [bool, (exact) => exact],
  [i32, (exact) => exact | 0],
  [u32, (exact) => exact >>> 0],
  [abstractFloat, (exact) => exact],
  [f32, Math.fround],
  [f16, roundToF16],
]);

export function requireFinite(value: number, type: ScalarType): number {
  if (Number.isFinite(value)) return value;
  throw new EvaluationError(Number.isNaN(value) ? "the result is not a number" : `the result overflows ${type.name}`);
}

function makeArithmetic(type: ScalarType, strict: boolean): Arithmetic {
  const lenient = ROUNDING.get(type) ?? Number;
  if (type.family !== "float") return { type, strict, round: lenient, multiply: (a, b) => lenient(Math.imul(a, b)) };
  // Just past the greatest f16, rounding may go either way. Browsers take it for an overflow.
  const greatest = type === f16 ? MAX_F16 : Infinity;
  const checked = (exact: number): number =>
    requireFinite(Math.abs(exact) > greatest ? Infinity : lenient(exact), type);
  const round = strict ? checked : lenient;
  return { type, strict, round, multiply: (a, b) => round(a * b) };
}

const AT_RUN_TIME = SCALAR_TYPES.map((type) => makeArithmetic(type, false));
const AT_COMPILE_TIME = SCALAR_TYPES.map((type) => makeArithmetic(type, true));

export function arithmeticOf(type: ScalarType, strict: boolean): Arithmetic {
  return (strict ? AT_COMPILE_TIME : AT_RUN_TIME)[scalarIndex(type.bit)];
}
