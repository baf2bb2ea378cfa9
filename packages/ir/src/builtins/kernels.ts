/** The arithmetic of builtins that does not fit on a line of the table. Each step rounds as the shader would. */
import { f16, i32, u32 } from "../types/numeric.ts";
import { type Arithmetic, arithmeticOf } from "../values/arithmetic.ts";
import { convertScalar } from "../values/convert.ts";
import { exponentOf, f16FromBits, f16ToBits, scaleByPowerOfTwo } from "../values/float-bits.ts";
import type { Value } from "../values/value.ts";

type Vector = readonly number[];
type Matrix = readonly Vector[];

const asVector = (value: number | Vector): Vector => (typeof value === "number" ? [value] : value);

/** If one operand is a NaN, these give the other. */
export const min = (a: number, b: number): number => (b < a || Number.isNaN(a) ? b : a);
export const max = (a: number, b: number): number => (a < b || Number.isNaN(a) ? b : a);
export const clamp = (value: number, low: number, high: number): number => min(max(value, low), high);

export function divide(n: Arithmetic, a: number, b: number): number {
  // MIN / -1 wraps back to MIN, which is the result that the IR gives it.
  return n.type.family === "float" || b !== 0 ? a / b : a;
}

export function remainder(n: Arithmetic, a: number, b: number): number {
  if (n.type.family !== "float") return b === 0 ? 0 : a % b;
  return a - n.multiply(b, Math.trunc(n.round(a / b)));
}

export function smoothstep(n: Arithmetic, low: number, high: number, x: number): number {
  const t = clamp(n.round(n.round(x - low) / n.round(high - low)), 0, 1);
  return n.multiply(t, t) * n.round(3 - n.multiply(2, t));
}

export function countOneBits(bits: number): number {
  let count = 0;
  for (let rest = bits | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export function reverseBits(bits: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((bits >>> bit) & 1);
  return reversed;
}

export const firstTrailingBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export function extractBits(n: Arithmetic, bits: number, offset: number, count: number): number {
  const width = Math.min(count, 32 - Math.min(offset, 32));
  if (width === 0) return 0;
  const atTop = bits << (32 - width - offset);
  return n.type === i32 ? atTop >> (32 - width) : atTop >>> (32 - width);
}

export function insertBits(_: Arithmetic, bits: number, inserted: number, offset: number, count: number): number {
  const width = Math.min(count, 32 - Math.min(offset, 32));
  const mask = width === 0 ? 0 : (-1 >>> (32 - width)) << offset;
  return (bits & ~mask) | ((inserted << offset) & mask);
}

export function dot(n: Arithmetic, a: Vector, b: Vector): number {
  let sum = n.multiply(a[0], b[0]);
  for (let i = 1; i < a.length; i++) sum = n.round(sum + n.multiply(a[i], b[i]));
  return sum;
}

export function length(n: Arithmetic, a: number | Vector): number {
  return typeof a === "number" ? Math.abs(a) : n.round(Math.sqrt(dot(n, a, a)));
}

export function distance(n: Arithmetic, a: number | Vector, b: number | Vector): number {
  const difference = asVector(a).map((x, i) => n.round(x - asVector(b)[i]));
  return length(n, typeof a === "number" ? difference[0] : difference);
}

export function normalize(n: Arithmetic, a: Vector): Vector {
  const magnitude = length(n, a);
  return a.map((x) => n.round(x / magnitude));
}

export function cross(n: Arithmetic, a: Vector, b: Vector): Vector {
  return [1, 2, 0].map((i) => n.round(n.multiply(a[i], b[(i + 1) % 3]) - n.multiply(a[(i + 1) % 3], b[i])));
}

export function faceForward(n: Arithmetic, a: Vector, b: Vector, c: Vector): Vector {
  return dot(n, b, c) < 0 ? a : a.map((x) => -x);
}

export function reflect(n: Arithmetic, incident: Vector, normal: Vector): Vector {
  const scale = n.multiply(2, dot(n, normal, incident));
  return incident.map((x, i) => n.round(x - n.multiply(scale, normal[i])));
}

export function refract(n: Arithmetic, incident: Vector, normal: Vector, ratio: number): Vector {
  const cosine = dot(n, normal, incident);
  const k = n.round(1 - n.multiply(n.multiply(ratio, ratio), n.round(1 - n.multiply(cosine, cosine))));
  if (k < 0) return incident.map(() => 0);
  const scale = n.round(n.multiply(ratio, cosine) + n.round(Math.sqrt(k)));
  return incident.map((x, i) => n.round(n.multiply(ratio, x) - n.multiply(scale, normal[i])));
}

export const transpose = (matrix: Matrix): Matrix => matrix[0].map((_, row) => matrix.map((column) => column[row]));

export function determinant(n: Arithmetic, matrix: Matrix): number {
  if (matrix.length === 1) return matrix[0][0];
  return matrix.reduce((sum, column, i) => {
    const minor = matrix.filter((_, j) => j !== i).map((other) => other.slice(1));
    return n.round(sum + (i % 2 ? -1 : 1) * n.multiply(column[0], determinant(n, minor)));
  }, 0);
}

/** A matrix times a vector or a matrix, or a vector times a matrix. */
export function matrixProduct(n: Arithmetic, left: Vector | Matrix, right: Vector | Matrix): Vector | Matrix {
  if (typeof left[0] === "number") return (right as Matrix).map((column) => dot(n, left as Vector, column));
  const rows = transpose(left as Matrix);
  const times = (column: Vector): Vector => rows.map((row) => dot(n, row, column));
  return typeof right[0] === "number" ? times(right as Vector) : (right as Matrix).map(times);
}

function splitEach(value: number | Vector, split: (component: number) => [Value, Value]): Value {
  if (typeof value === "number") return split(value);
  const pairs = value.map(split);
  return [pairs.map((pair) => pair[0]), pairs.map((pair) => pair[1])];
}

export function modf(_: Arithmetic, value: number | Vector): Value {
  return splitEach(value, (x) => [x - Math.trunc(x), Math.trunc(x)]);
}

export function frexp(n: Arithmetic, value: number | Vector): Value {
  return splitEach(value, (x) => {
    const exponent = x === 0 || !Number.isFinite(x) ? 0 : exponentOf(x) + 1;
    return [scaleByPowerOfTwo(x, -exponent), n.type.convertsTo === n.type.bit ? exponent : BigInt(exponent)];
  });
}

export function quantizeToF16(n: Arithmetic, value: number): number {
  return convertScalar(value, n.type, f16, n.strict) as number;
}

/** Packs the low bits of each lane into a word, the first lane lowest. */
export function pack(lanes: Vector): number {
  const width = 32 / lanes.length;
  return lanes.reduce((word, lane, i) => word | ((lane & ((1 << width) - 1)) << (i * width)), 0) >>> 0;
}

export function unpack(word: number, lanes: number, signed: boolean): Vector {
  const width = 32 / lanes;
  const n = arithmeticOf(signed ? i32 : u32, false);
  return Array.from({ length: lanes }, (_, i) => extractBits(n, word, i * width, width));
}

/** `low` is -1 for snorm and 0 for unorm; `scale` is the integer that stands for 1. */
export function packNormalized(lanes: Vector, low: number, scale: number): number {
  return pack(lanes.map((lane) => Math.floor(0.5 + scale * clamp(lane, low, 1))));
}

export function unpackNormalized(word: number, lanes: number, low: number, scale: number): Vector {
  return unpack(word, lanes, low < 0).map((lane) => Math.max(Math.fround(lane / scale), low));
}

export function packHalves(n: Arithmetic, lanes: Vector): number {
  return pack(lanes.map((lane) => f16ToBits(quantizeToF16(n, lane))));
}

export function unpackHalves(n: Arithmetic, word: number): Vector {
  return unpack(word, 2, false).map((bits) => arithmeticOf(f16, n.strict).round(f16FromBits(bits)));
}

export function dotPacked(a: number, b: number, signed: boolean): number {
  return dot(arithmeticOf(i32, false), unpack(a, 4, signed), unpack(b, 4, signed));
}
