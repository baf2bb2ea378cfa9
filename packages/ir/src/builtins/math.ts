/** The builtin table: functions of values, all of which can be evaluated at compile time. */

import { i32 } from "../types/numeric.ts";
import { roundToEven, scaleByPowerOfTwo } from "../values/float-bits.ts";
import type { ExactKernel, Kernel, Row, WholeKernel } from "./builtin.ts";
import { exponentLimit, powDomain } from "./constraints.ts";
import { GUARDED_BOUNDS, GUARDED_EDGES, guardedBitRange } from "./guards.ts";
import * as k from "./kernels.ts";

type Vector = readonly number[];

const each = (signatures: string | string[], kernel: Kernel, exact?: ExactKernel): Row => ({
  signatures: [signatures].flat(),
  kernel,
  exact,
});
const whole = (signature: string, kernel: WholeKernel): Row => ({
  signatures: [signature],
  whole: kernel,
});

const FLOAT_1 = "(T) -> T where S: float";
const FLOAT_2 = "(T, T) -> T where S: float";
const FLOAT_3 = "(T, T, T) -> T where S: float";
const NUMERIC_2 = "(T, T) -> T where S: numeric";

const float = (compute: (x: number) => number): Row => each(FLOAT_1, (_, x) => compute(x));
const bits = (kernel: Kernel): Row => each("(T) -> T where S: I", kernel);

/** For a function that gives a finite result for any finite operands. */
const total = (row: Row): Row => ({ ...row, overflows: false });
const bitCount = (kernel: Kernel): Row => ({ ...bits(kernel), subject: "bit-count" });
const packing = (signature: string, kernel: WholeKernel): Row => ({ ...whole(signature, kernel), subject: "packing" });

const least: ExactKernel = (a, b) => (b < a ? b : a);
const greatest: ExactKernel = (a, b) => (a < b ? b : a);

// biome-ignore format: a table reads best with a row to a line
export const MATH_FUNCTIONS = {
  all: whole("(T) -> bool where S: bool", (_, a: number | Vector) => Number([a].flat().every(Boolean))),
  any: whole("(T) -> bool where S: bool", (_, a: number | Vector) => Number([a].flat().some(Boolean))),
  select: total(each(
    ["(T, T, bool) -> T where S: numeric | bool", "(vecN<S>, vecN<S>, vecN<bool>) -> vecN<S> where S: numeric | bool"],
    (_, no, yes, condition) => (condition ? yes : no), (no, yes, condition) => (condition ? yes : no),
  )),

  abs: total(each("(T) -> T where S: numeric", (_, a) => Math.abs(a), (a) => BigInt.asIntN(64, a < 0n ? -a : a))),
  sign: total(each("(T) -> T where S: signed", (_, a) => Math.sign(a), (a) => BigInt(Math.sign(Number(a))))),
  min: total(each(NUMERIC_2, (_, a, b) => k.min(a, b), least)),
  max: total(each(NUMERIC_2, (_, a, b) => k.max(a, b), greatest)),
  clamp: {
    ...each("(T, T, T) -> T where S: numeric", (_, a, low, high) => k.clamp(a, low, high),
      (a, low, high) => (a < low ? low : a > high ? high : a)),
    ...GUARDED_BOUNDS,
  },
  saturate: total(float((x) => k.clamp(x, 0, 1))),
  step: total(each(FLOAT_2, (_, edge, x) => edge <= x)),
  smoothstep: { ...each(FLOAT_3, k.smoothstep), ...GUARDED_EDGES },
  mix: each([FLOAT_3, "(vecN<S>, vecN<S>, S) -> vecN<S> where S: float"], (n, a, b, t) => n.multiply(a, n.round(1 - t)) + n.multiply(b, t)),
  fma: each(FLOAT_3, (n, a, b, c) => n.multiply(a, b) + c),

  ceil: total(float(Math.ceil)),
  floor: total(float(Math.floor)),
  round: total(float(roundToEven)),
  trunc: total(float(Math.trunc)),
  fract: total(float((x) => x - Math.floor(x))),
  modf: whole("(T) -> modf<T> where S: float", k.modf),
  frexp: whole("(T) -> frexp<T> where S: float", k.frexp),
  ldexp: {
    ...each(["(T, T<abstract-int>) -> T where S: abstract-float", "(T, T<i32>) -> T where S: float"], (_, a, b) => scaleByPowerOfTwo(a, Number(b))),
    checked: [1],
    constraint: exponentLimit,
  },
  quantizeToF16: each("(T) -> T where S: f32", k.quantizeToF16),

  sin: total(float(Math.sin)),
  cos: total(float(Math.cos)),
  tan: float(Math.tan),
  asin: float(Math.asin),
  acos: float(Math.acos),
  atan: float(Math.atan),
  atan2: each(FLOAT_2, (_, y, x) => Math.atan2(y, x)),
  sinh: float(Math.sinh),
  cosh: float(Math.cosh),
  tanh: float(Math.tanh),
  asinh: float(Math.asinh),
  acosh: float(Math.acosh),
  atanh: float(Math.atanh),
  degrees: float((x) => x * (180 / Math.PI)),
  radians: float((x) => x * (Math.PI / 180)),
  exp: float(Math.exp),
  exp2: float((x) => 2 ** x),
  log: float(Math.log),
  log2: float(Math.log2),
  pow: { ...each(FLOAT_2, (_, a, b) => a ** b), constraint: powDomain },
  sqrt: float(Math.sqrt),
  inverseSqrt: float((x) => 1 / Math.sqrt(x)),

  dot: whole("(vecN<S>, vecN<S>) -> S where S: numeric", k.dot),
  cross: whole("(vec3<S>, vec3<S>) -> vec3<S> where S: float", k.cross),
  length: whole("(T) -> S where S: float", k.length),
  distance: whole("(T, T) -> S where S: float", k.distance),
  normalize: whole("(vecN<S>) -> vecN<S> where S: float", k.normalize),
  faceForward: whole("(vecN<S>, vecN<S>, vecN<S>) -> vecN<S> where S: float", k.faceForward),
  reflect: whole("(vecN<S>, vecN<S>) -> vecN<S> where S: float", k.reflect),
  refract: whole("(vecN<S>, vecN<S>, S) -> vecN<S> where S: float", k.refract),
  determinant: whole("(matCxC<S>) -> S where S: float", k.determinant),
  transpose: whole("(matCxR<S>) -> matRxC<S> where S: float", (_, matrix: Vector[]) => k.transpose(matrix)),

  countLeadingZeros: bitCount((_, a) => Math.clz32(a)),
  countTrailingZeros: bitCount((_, a) => (a === 0 ? 32 : k.firstTrailingBit(a))),
  countOneBits: bitCount((_, a) => k.countOneBits(a)),
  reverseBits: bits((_, a) => k.reverseBits(a)),
  firstLeadingBit: bitCount((n, a) => 31 - Math.clz32(n.type === i32 && a < 0 ? ~a : a)),
  firstTrailingBit: bitCount((_, a) => k.firstTrailingBit(a)),
  extractBits: { ...each("(T, u32, u32) -> T where S: I", k.extractBits), ...guardedBitRange(1) },
  insertBits: { ...each("(T, T, u32, u32) -> T where S: I", k.insertBits), ...guardedBitRange(2) },

  pack4x8snorm: packing("(vec4<f32>) -> u32", (_, a: Vector) => k.packNormalized(a, -1, 127)),
  pack4x8unorm: packing("(vec4<f32>) -> u32", (_, a: Vector) => k.packNormalized(a, 0, 255)),
  pack2x16snorm: packing("(vec2<f32>) -> u32", (_, a: Vector) => k.packNormalized(a, -1, 32767)),
  pack2x16unorm: packing("(vec2<f32>) -> u32", (_, a: Vector) => k.packNormalized(a, 0, 65535)),
  pack2x16float: { ...packing("(vec2<f32>) -> u32", k.packHalves), overflows: true },
  pack4xI8: packing("(vec4<i32>) -> u32", (_, a: Vector) => k.pack(a)),
  pack4xU8: packing("(vec4<u32>) -> u32", (_, a: Vector) => k.pack(a)),
  pack4xI8Clamp: packing("(vec4<i32>) -> u32", (_, a: Vector) => k.pack(a.map((lane) => k.clamp(lane, -128, 127)))),
  pack4xU8Clamp: packing("(vec4<u32>) -> u32", (_, a: Vector) => k.pack(a.map((lane) => Math.min(lane, 255)))),
  unpack4x8snorm: packing("(u32) -> vec4<f32>", (_, a: number) => k.unpackNormalized(a, 4, -1, 127)),
  unpack4x8unorm: packing("(u32) -> vec4<f32>", (_, a: number) => k.unpackNormalized(a, 4, 0, 255)),
  unpack2x16snorm: packing("(u32) -> vec2<f32>", (_, a: number) => k.unpackNormalized(a, 2, -1, 32767)),
  unpack2x16unorm: packing("(u32) -> vec2<f32>", (_, a: number) => k.unpackNormalized(a, 2, 0, 65535)),
  unpack2x16float: packing("(u32) -> vec2<f32>", k.unpackHalves),
  unpack4xI8: packing("(u32) -> vec4<i32>", (_, a: number) => k.unpack(a, 4, true)),
  unpack4xU8: packing("(u32) -> vec4<u32>", (_, a: number) => k.unpack(a, 4, false)),
  dot4I8Packed: whole("(u32, u32) -> i32", (_, a: number, b: number) => k.dotPacked(a, b, true)),
  dot4U8Packed: whole("(u32, u32) -> u32", (_, a: number, b: number) => k.dotPacked(a, b, false)),
} satisfies Record<string, Row>;
