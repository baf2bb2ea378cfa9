/** The constants that shapes are made with, and the values that they are run on. */
import { f16, MAX_F16, MAX_F32, type NumericType, roundToF16, type ScalarType } from "@nanoshade/ir";
import { times } from "../random.ts";
import { componentsOf } from "./operations.ts";
import { type Literal, literal } from "./term.ts";

const [LEAST, GREATEST] = [-(2 ** 31), 2 ** 31 - 1];

/** In each list, those that matter most come first. */
const INTEGER_CONSTANTS = [
  0,
  1,
  2,
  -1,
  4,
  3,
  8,
  32,
  31,
  16,
  255,
  5,
  7,
  256,
  -2,
  6,
  9,
  10,
  15,
  24,
  33,
  64,
  65535,
  65536,
  -4,
  12,
  100,
  128,
  1024,
  GREATEST,
  LEAST,
];
const FLOAT_CONSTANTS = [
  0,
  1,
  2,
  -1,
  0.5,
  3,
  4,
  -0,
  -0.5,
  0.25,
  10,
  5,
  -2,
  1.5,
  255,
  8,
  0.1,
  16,
  Math.PI,
  Math.E,
  1e-6,
  1e6,
];

const INTEGER_EDGES = [
  0,
  -1,
  1,
  LEAST,
  GREATEST,
  2,
  -3,
  32,
  7,
  31,
  -2,
  3,
  33,
  5,
  -7,
  255,
  256,
  65536,
  LEAST + 1,
  2 ** 24 + 1,
  4,
  8,
  16,
  128,
  -128,
  127,
  -129,
  65535,
  2 ** 30,
  0x55555555,
];
const TAME_FLOATS = [
  0,
  -1.5,
  1,
  -0,
  0.1,
  2.5,
  -1,
  0.5,
  3,
  -0.3,
  7,
  -2.5,
  2,
  -0.5,
  1.5,
  0.75,
  255,
  -8,
  1e-3,
  100.7,
  1 - 2 ** -24,
  0.5 - 2 ** -25,
  -1e-8,
];
const EXTREME_FLOATS = [
  1,
  2 ** 24,
  -(2 ** 31),
  1e-30,
  2 ** 32,
  0,
  1e30,
  MAX_F32,
  2 ** -149,
  -MAX_F32,
  2 ** 31,
  2 ** 23 + 1,
  -1,
  2 ** -126,
  MAX_F16,
  -MAX_F16,
  2 ** -14,
  2 ** -24,
  2049,
  300,
  1e5,
  -1e19,
];

/** The nearest finite values of the type, each once. */
export function fitted(numbers: readonly number[], type: ScalarType): number[] {
  if (type.family === "bool") return [0, 1];
  const round = type === f16 ? roundToF16 : Math.fround;
  const all =
    type.family === "float"
      ? numbers.map((each) => round(each)).filter(Number.isFinite)
      : numbers.filter(Number.isInteger).map((each) => (type.family === "signed" ? each | 0 : each >>> 0));
  return all.filter((each, i) => all.findIndex((other) => Object.is(each, other)) === i);
}

/** `wanted` come first. */
export function constantsOf(type: ScalarType, wanted: readonly number[]): number[] {
  const usual = type.family === "float" ? FLOAT_CONSTANTS : INTEGER_CONSTANTS;
  return fitted(
    [...wanted, ...usual, ...wanted.flatMap((each) => [-each, each + 1, each - 1, 32 - each, 1 / each])],
    type,
  );
}

/** A composite has each constant in every component, and some in which only the first or the last is special. */
export function literalsFor(type: NumericType, wanted: readonly number[]): Literal[] {
  const constants = constantsOf(type.scalar, wanted);
  const same = constants.map((each) => literal(type, each));
  if (type.kind === "scalar") return same;
  const count = componentsOf(type);
  const mixed = constants
    .slice(0, 5)
    .flatMap((special) => [
      times(count, (i) => (i === 0 ? special : i + 2)),
      times(count, (i) => (i === count - 1 ? 3 : special)),
    ]);
  const rows = type.kind === "matrix" ? type.element.count : count;
  const identity = times(count, (i) => Number(i % rows === Math.floor(i / rows)));
  const others = [identity, times(count, (i) => 2 << (i % 4)), ...mixed].map((numbers) => literal(type, ...numbers));
  return [...same.slice(0, 3), ...others, ...same.slice(3)];
}

/** Each power of two, with the integer below it, or with its reciprocal. */
export function ladderFor(type: NumericType): Literal[] {
  const isFloat = type.scalar.family === "float";
  const rungs = times(27, (i) => 2 ** (i + 5)).flatMap((each) => [each, isFloat ? 1 / each : each - 1]);
  return fitted(rungs, type.scalar).map((each) => literal(type, each));
}

/**
 * - `tame`: no float is so large or so small that it overflows, which would leave a result open.
 * - `extreme`: the floats at which operations overflow, underflow or stop being exact.
 * - `exact`: only floats so short that their sums and products are exact.
 */
export type Range = "tame" | "extreme" | "exact";

/** The edges of the type, and then the neighbours of these constants. */
export function edgesOf(type: ScalarType, range: Range, constants: readonly number[]): number[] {
  if (type.family !== "float") {
    const near = constants.flatMap((each) => [
      each,
      each - 1,
      each + 1,
      -each,
      1 - each,
      -1 - each,
      2 * each,
      2 ** each,
    ]);
    return fitted([...INTEGER_EDGES, ...near.map(Math.trunc)], type);
  }
  if (range === "exact")
    return fitted(
      TAME_FLOATS.filter((each) => Number.isInteger(each * 2) && each <= 8),
      type,
    );
  const step = type === f16 ? 2 ** -10 : 2 ** -23;
  const near = constants.flatMap((each) => [each, -each, each * (1 + step), each * (1 - step), each / 2]);
  return fitted([...(range === "tame" ? TAME_FLOATS : EXTREME_FLOATS), ...near], type);
}
