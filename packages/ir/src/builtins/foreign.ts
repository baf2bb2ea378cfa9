/** The builtin table: functions outside the core set, which only some languages have. */
import { i32 } from "../types/numeric.ts";
import type { Arithmetic } from "../values/arithmetic.ts";
import type { Kernel, Row } from "./builtin.ts";
import { clamp, determinant, max, min } from "./kernels.ts";

type Matrix = readonly (readonly number[])[];

const each = (signature: string, kernel: Kernel): Row => ({
  signatures: [signature],
  kernel,
  foreign: true,
});

/** The remainder that has the sign of the divisor. */
const modulo: Kernel = (n, a, b) => {
  if (n.type !== i32) return a - n.multiply(b, Math.floor(n.round(a / b)));
  const remainder = b === 0 ? 0 : a % b;
  return remainder !== 0 && remainder < 0 !== b < 0 ? remainder + b : remainder;
};

function inverse(n: Arithmetic, matrix: Matrix): number[][] {
  const cofactor = (column: number, row: number): number => {
    const minor = matrix.filter((_, i) => i !== column).map((each) => each.filter((_, i) => i !== row));
    return determinant(n, minor) * ((column + row) % 2 === 0 ? 1 : -1);
  };
  const scale = n.round(1 / determinant(n, matrix));
  return matrix.map((each, column) => each.map((_, row) => n.multiply(cofactor(row, column), scale)));
}

// biome-ignore format: a table reads best with a row to a line
export const FOREIGN_FUNCTIONS = {
  modulo: each("(T, T) -> T where S: f32 | f16 | i32", modulo),
  isNan: each("(T) -> T<bool> where S: f32 | f16", (_, a) => Number.isNaN(a)),
  isInf: each("(T) -> T<bool> where S: f32 | f16", (_, a) => Math.abs(a) === Infinity),
  multiplyHigh: each("(T, T) -> T where S: I", (_, a, b) => Number((BigInt(a) * BigInt(b)) >> 32n)),
  inverse: { signatures: ["(matCxC<S>) -> matCxC<S> where S: f32 | f16"], whole: inverse, foreign: true },
  // If one operand is a NaN, these give the other. `min`, `max` and `clamp` may give anything.
  minNumber: each("(T, T) -> T where S: f32 | f16", (_, a, b) => min(a, b)),
  maxNumber: each("(T, T) -> T where S: f32 | f16", (_, a, b) => max(a, b)),
  clampNumber: each("(T, T, T) -> T where S: f32 | f16", (_, a, low, high) => clamp(a, low, high)),
} satisfies Record<string, Row>;

const SYNCHRONIZES = { signatures: ["()"], effect: true, foreign: true } as const;

/** These have a meaning only with their `Qualifiers`. */
// biome-ignore format: a table reads best with a row to a line
export const QUALIFIED_FUNCTIONS = {
  toF16: { signatures: ["(T) -> T<f16> where S: f32 | I"], foreign: true },
  toF32: { signatures: ["(T) -> T<f32> where S: f16 | I"], foreign: true },
  /** It orders memory, and does not wait. */
  memoryBarrier: SYNCHRONIZES,
  controlBarrier: { ...SYNCHRONIZES, stages: ["compute"], collective: "barrier" },
  subgroupBarrier: { ...SYNCHRONIZES, collective: "subgroup" },
} satisfies Record<string, Row>;
