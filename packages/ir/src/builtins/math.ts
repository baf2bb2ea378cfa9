/** The builtin table: functions of values, all of which can be evaluated at compile time. */
import { i32 } from "../types/numeric.ts";
import { roundToEven, scaleByPowerOfTwo } from "../values/float-bits.ts";
import type { ExactKernel, Kernel, Row, WholeKernel } from "./builtin.ts";
import * as k from "./kernels.ts";

type Vector = readonly number[];

const each = (signatures: string | string[], spirv: string, kernel: Kernel, exact?: ExactKernel): Row => ({
  signatures: [signatures].flat(),
  spirv,
  kernel,
  exact,
});
const whole = (signature: string, spirv: string, kernel: WholeKernel): Row => ({
  signatures: [signature],
  spirv,
  whole: kernel,
});

const FLOAT_1 = "(T) -> T where S: float";
const FLOAT_2 = "(T, T) -> T where S: float";
const FLOAT_3 = "(T, T, T) -> T where S: float";
const NUMERIC_2 = "(T, T) -> T where S: numeric";

const float = (spirv: string, compute: (x: number) => number): Row => each(FLOAT_1, spirv, (_, x) => compute(x));
const bits = (spirv: string, kernel: Kernel): Row => each("(T) -> T where S: I", spirv, kernel);

const least: ExactKernel = (a, b) => (b < a ? b : a);
const greatest: ExactKernel = (a, b) => (a < b ? b : a);

// biome-ignore format: a table reads best with a row to a line
export const MATH_FUNCTIONS = {
  all: whole("(T) -> bool where S: bool", "All", (_, a: number | Vector) => Number([a].flat().every(Boolean))),
  any: whole("(T) -> bool where S: bool", "Any", (_, a: number | Vector) => Number([a].flat().some(Boolean))),
  select: each(
    ["(T, T, bool) -> T where S: numeric | bool", "(vecN<S>, vecN<S>, vecN<bool>) -> vecN<S> where S: numeric | bool"],
    "Select", (_, no, yes, condition) => (condition ? yes : no), (no, yes, condition) => (condition ? yes : no),
  ),

  abs: each("(T) -> T where S: numeric", "glsl.FAbs glsl.SAbs CopyObject", (_, a) => Math.abs(a), (a) => BigInt.asIntN(64, a < 0n ? -a : a)),
  sign: each("(T) -> T where S: signed", "glsl.FSign glsl.SSign", (_, a) => Math.sign(a), (a) => BigInt(Math.sign(Number(a)))),
  min: each(NUMERIC_2, "glsl.FMin glsl.SMin glsl.UMin", (_, a, b) => k.min(a, b), least),
  max: each(NUMERIC_2, "glsl.FMax glsl.SMax glsl.UMax", (_, a, b) => k.max(a, b), greatest),
  clamp: {
    ...each("(T, T, T) -> T where S: numeric", "glsl.NClamp glsl.SClamp glsl.UClamp", (_, a, low, high) => k.clamp(a, low, high),
      (a, low, high) => (a < low ? low : a > high ? high : a)),
    guard: "bounds-order",
  },
  saturate: float("-", (x) => k.clamp(x, 0, 1)),
  step: each(FLOAT_2, "glsl.Step", (_, edge, x) => edge <= x),
  smoothstep: { ...each(FLOAT_3, "glsl.SmoothStep", k.smoothstep), guard: "bounds-order" },
  mix: each([FLOAT_3, "(vecN<S>, vecN<S>, S) -> vecN<S> where S: float"], "glsl.FMix", (n, a, b, t) => n.multiply(a, n.round(1 - t)) + n.multiply(b, t)),
  fma: each(FLOAT_3, "glsl.Fma", (n, a, b, c) => n.multiply(a, b) + c),

  ceil: float("glsl.Ceil", Math.ceil),
  floor: float("glsl.Floor", Math.floor),
  round: float("glsl.RoundEven", roundToEven),
  trunc: float("glsl.Trunc", Math.trunc),
  fract: float("glsl.Fract", (x) => x - Math.floor(x)),
  modf: whole("(T) -> modf<T> where S: float", "glsl.ModfStruct", k.modf),
  frexp: whole("(T) -> frexp<T> where S: float", "glsl.FrexpStruct", k.frexp),
  ldexp: each(["(T, T<abstract-int>) -> T where S: abstract-float", "(T, T<i32>) -> T where S: float"], "glsl.Ldexp", (_, a, b) => scaleByPowerOfTwo(a, Number(b))),
  quantizeToF16: each("(T) -> T where S: f32", "QuantizeToF16", k.quantizeToF16),

  sin: float("glsl.Sin", Math.sin),
  cos: float("glsl.Cos", Math.cos),
  tan: float("glsl.Tan", Math.tan),
  asin: float("glsl.Asin", Math.asin),
  acos: float("glsl.Acos", Math.acos),
  atan: float("glsl.Atan", Math.atan),
  atan2: each(FLOAT_2, "glsl.Atan2", (_, y, x) => Math.atan2(y, x)),
  sinh: float("glsl.Sinh", Math.sinh),
  cosh: float("glsl.Cosh", Math.cosh),
  tanh: float("glsl.Tanh", Math.tanh),
  asinh: float("glsl.Asinh", Math.asinh),
  acosh: float("glsl.Acosh", Math.acosh),
  atanh: float("glsl.Atanh", Math.atanh),
  degrees: float("glsl.Degrees", (x) => x * (180 / Math.PI)),
  radians: float("glsl.Radians", (x) => x * (Math.PI / 180)),
  exp: float("glsl.Exp", Math.exp),
  exp2: float("glsl.Exp2", (x) => 2 ** x),
  log: float("glsl.Log", Math.log),
  log2: float("glsl.Log2", Math.log2),
  pow: each(FLOAT_2, "glsl.Pow", (_, a, b) => a ** b),
  sqrt: float("glsl.Sqrt", Math.sqrt),
  inverseSqrt: float("glsl.InverseSqrt", (x) => 1 / Math.sqrt(x)),

  dot: whole("(vecN<S>, vecN<S>) -> S where S: numeric", "Dot - -", k.dot),
  cross: whole("(vec3<S>, vec3<S>) -> vec3<S> where S: float", "glsl.Cross", k.cross),
  length: whole("(T) -> S where S: float", "glsl.Length", k.length),
  distance: whole("(T, T) -> S where S: float", "glsl.Distance", k.distance),
  normalize: whole("(vecN<S>) -> vecN<S> where S: float", "glsl.Normalize", k.normalize),
  faceForward: whole("(vecN<S>, vecN<S>, vecN<S>) -> vecN<S> where S: float", "glsl.FaceForward", k.faceForward),
  reflect: whole("(vecN<S>, vecN<S>) -> vecN<S> where S: float", "glsl.Reflect", k.reflect),
  refract: whole("(vecN<S>, vecN<S>, S) -> vecN<S> where S: float", "glsl.Refract", k.refract),
  determinant: whole("(matCxC<S>) -> S where S: float", "glsl.Determinant", k.determinant),
  transpose: whole("(matCxR<S>) -> matRxC<S> where S: float", "Transpose", (_, matrix: Vector[]) => k.transpose(matrix)),

  countLeadingZeros: bits("-", (_, a) => Math.clz32(a)),
  countTrailingZeros: bits("-", (_, a) => (a === 0 ? 32 : k.firstTrailingBit(a))),
  countOneBits: bits("BitCount", (_, a) => k.countOneBits(a)),
  reverseBits: bits("BitReverse", (_, a) => k.reverseBits(a)),
  firstLeadingBit: bits("- glsl.FindSMsb glsl.FindUMsb", (n, a) => 31 - Math.clz32(n.type === i32 && a < 0 ? ~a : a)),
  firstTrailingBit: bits("glsl.FindILsb", (_, a) => k.firstTrailingBit(a)),
  extractBits: { ...each("(T, u32, u32) -> T where S: I", "- BitFieldSExtract BitFieldUExtract", k.extractBits), guard: "bit-range" },
  insertBits: { ...each("(T, T, u32, u32) -> T where S: I", "BitFieldInsert", k.insertBits), guard: "bit-range" },

  pack4x8snorm: whole("(vec4<f32>) -> u32", "glsl.PackSnorm4x8", (_, a: Vector) => k.packNormalized(a, -1, 127)),
  pack4x8unorm: whole("(vec4<f32>) -> u32", "glsl.PackUnorm4x8", (_, a: Vector) => k.packNormalized(a, 0, 255)),
  pack2x16snorm: whole("(vec2<f32>) -> u32", "glsl.PackSnorm2x16", (_, a: Vector) => k.packNormalized(a, -1, 32767)),
  pack2x16unorm: whole("(vec2<f32>) -> u32", "glsl.PackUnorm2x16", (_, a: Vector) => k.packNormalized(a, 0, 65535)),
  pack2x16float: whole("(vec2<f32>) -> u32", "glsl.PackHalf2x16", k.packHalves),
  pack4xI8: whole("(vec4<i32>) -> u32", "-", (_, a: Vector) => k.pack(a)),
  pack4xU8: whole("(vec4<u32>) -> u32", "-", (_, a: Vector) => k.pack(a)),
  pack4xI8Clamp: whole("(vec4<i32>) -> u32", "-", (_, a: Vector) => k.pack(a.map((lane) => k.clamp(lane, -128, 127)))),
  pack4xU8Clamp: whole("(vec4<u32>) -> u32", "-", (_, a: Vector) => k.pack(a.map((lane) => Math.min(lane, 255)))),
  unpack4x8snorm: whole("(u32) -> vec4<f32>", "glsl.UnpackSnorm4x8", (_, a: number) => k.unpackNormalized(a, 4, -1, 127)),
  unpack4x8unorm: whole("(u32) -> vec4<f32>", "glsl.UnpackUnorm4x8", (_, a: number) => k.unpackNormalized(a, 4, 0, 255)),
  unpack2x16snorm: whole("(u32) -> vec2<f32>", "glsl.UnpackSnorm2x16", (_, a: number) => k.unpackNormalized(a, 2, -1, 32767)),
  unpack2x16unorm: whole("(u32) -> vec2<f32>", "glsl.UnpackUnorm2x16", (_, a: number) => k.unpackNormalized(a, 2, 0, 65535)),
  unpack2x16float: whole("(u32) -> vec2<f32>", "glsl.UnpackHalf2x16", k.unpackHalves),
  unpack4xI8: whole("(u32) -> vec4<i32>", "-", (_, a: number) => k.unpack(a, 4, true)),
  unpack4xU8: whole("(u32) -> vec4<u32>", "-", (_, a: number) => k.unpack(a, 4, false)),
  dot4I8Packed: whole("(u32, u32) -> i32", "-", (_, a: number, b: number) => k.dotPacked(a, b, true)),
  dot4U8Packed: whole("(u32, u32) -> u32", "-", (_, a: number, b: number) => k.dotPacked(a, b, false)),
} satisfies Record<string, Row>;
