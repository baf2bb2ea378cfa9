/** The builtins that a version of GLSL lacks, or has in another form, in terms of those that it has. */

import type { Expression } from "@nanoshade/ir";
import {
  type Builder,
  type BuiltinCall,
  bool,
  f32,
  fold,
  i32,
  node,
  resultStruct,
  Scalars,
  scalarOf,
  type Type,
  u32,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { POLYFILLS } from "@nanoshade/polyfills";

/** Its operands can be evaluated any number of times. */
type Spelling = (b: Builder, ...args: Expression[]) => Expression;

export const bitcast = (value: Expression, type: Type): Expression =>
  value.type === type ? value : fold(node("bitcast", type, undefined, [value], value.span));

const componentsOf = (b: Builder, x: Expression): Expression[] =>
  x.type.kind === "vector" ? Array.from({ length: x.type.count }, (_, i) => b.part(x, i)) : [x];

const joined = (b: Builder, type: Type, parts: Expression[]): Expression =>
  parts.length === 1 ? parts[0] : b.construct(type, parts);

const asType = (b: Builder, value: Expression, like: Expression): Expression => b.convert(value, scalarOf(like.type));

const countOneBits: Spelling = (b, x) => {
  const bits = b.convert(x, u32);
  const pairs = b.let(b.op("-", bits, b.op("&", b.op(">>", bits, 1), 0x55555555)), "pairs");
  const fours = b.let(b.op("+", b.op("&", pairs, 0x33333333), b.op("&", b.op(">>", pairs, 2), 0x33333333)), "fours");
  const bytes = b.op("&", b.op("+", fours, b.op(">>", fours, 4)), 0x0f0f0f0f);
  return asType(b, b.op(">>", b.op("*", bytes, 0x01010101), 24), x);
};

const reverseBits: Spelling = (b, x) => {
  const bits = b.variable(b.convert(x, u32), "bits");
  [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff].forEach((mask, step) => {
    const down = b.op("&", b.op(">>", b.load(bits), 1 << step), mask);
    b.store(bits, b.op("|", down, b.op("<<", b.op("&", b.load(bits), mask), 1 << step)));
  });
  return asType(b, b.load(bits), x);
};

/** Sets every bit below the highest, and counts them. */
const firstLeadingBit: Spelling = (b, x) => {
  const bits = b.variable(scalarOf(x.type) === i32 ? b.op("^", x, b.op(">>", x, 31)) : x, "bits");
  for (const places of [1, 2, 4, 8, 16]) b.store(bits, b.op("|", b.load(bits), b.op(">>", b.load(bits), places)));
  return b.op("-", b.op("countOneBits", b.load(bits)), 1);
};

const firstTrailingBit: Spelling = (b, x) => {
  const zeros = b.let(b.op("countOneBits", b.op("&", b.op("~", x), b.op("-", x, 1))), "zeros");
  // Only zero has 32 of them, and it gives all ones.
  return b.op("-", zeros, b.op("*", b.op(">>", zeros, 5), 33));
};

const shifted = (b: Builder, operator: "<<" | ">>", x: Expression, places: Expression): Expression =>
  b.op(operator, x, b.splat(places, withScalar(x.type, u32)));

const extractBits: Spelling = (b, x, offset, count) => {
  const spare = b.let(b.op("-", 32, count), "spare");
  const field = shifted(b, ">>", shifted(b, "<<", x, b.op("-", spare, offset)), spare);
  return b.op("select", field, b.zero(x.type), b.op("==", count, 0));
};

const insertBits: Spelling = (b, x, field, offset, count) => {
  const ones = b.op("select", b.op("-", b.op("<<", 1, count), 1), 0xffffffff, b.op("==", count, 32));
  const mask = b.let(b.splat(asType(b, b.op("<<", ones, offset), x), x.type), "mask");
  return b.op("|", b.op("&", x, b.op("~", mask)), b.op("&", shifted(b, "<<", field, offset), mask));
};

const EXPONENT_BIAS = 127;
const FRACTION_BITS = 23;

/** Three factors reach from the least float to the greatest, and each is made exactly, from its bits. */
const ldexp: Spelling = (b, x, exponent) => {
  const total = b.let(b.op("clamp", exponent, -300, 300), "total");
  const third = b.let(b.op("-", b.op("/", b.op("+", total, 300), 3), 100), "third");
  const power = (n: Expression): Expression => bitcast(b.op("<<", b.op("+", n, EXPONENT_BIAS), FRACTION_BITS), x.type);
  const factor = b.let(power(third), "factor");
  return b.op("*", b.op("*", b.op("*", x, factor), factor), power(b.op("-", total, b.op("*", third, 2))));
};

const frexp: Spelling = (b, x) => {
  const wide = b.convert(x, f32);
  const integers = withScalar(x.type, i32);
  // A subnormal number has no leading one until it is scaled up.
  const isTiny = b.let(b.op("<", b.op("abs", wide), 2 ** -126), "is_tiny");
  const bits = b.let(bitcast(b.op("select", wide, b.op("*", wide, 2 ** 32), isTiny), integers), "bits");
  const field = b.let(b.op("&", b.op(">>", bits, FRACTION_BITS), 0xff), "field");
  const isOrdinary = b.let(b.op("!=", b.op("&", b.op("+", field, 1), 0xfe), 0), "is_ordinary");
  const fraction = bitcast(b.op("|", b.op("&", bits, ~0x7f800000), 0x3f000000), wide.type);
  const exponent = b.op("-", b.op("-", field, EXPONENT_BIAS - 1), b.op("*", b.convert(isTiny, i32), 32));
  return b.construct(resultStruct("frexp", x.type), [
    b.op("select", x, asType(b, fraction, x), isOrdinary),
    b.op("*", exponent, b.convert(isOrdinary, i32)),
  ]);
};

const modf: Spelling = (b, x) => {
  const whole = b.let(b.op("trunc", x), "whole");
  return b.construct(resultStruct("modf", x.type), [b.op("-", x, whole), whole]);
};

const quantizeToF16: Spelling = (b, x) => {
  const quantized = (value: Expression): Expression =>
    b.part(b.op("unpack2x16float", b.op("pack2x16float", b.splat(value, vectorOf(f32, 2)))), 0);
  return joined(b, x.type, componentsOf(b, x).map(quantized));
};

const packing =
  (low: number, scale: number): Spelling =>
  (b, x) => {
    const rounded = b.op("floor", b.op("+", 0.5, b.op("*", scale, b.op("clamp", x, low, 1))));
    return POLYFILLS.pack4xI8.write(b, b.convert(rounded, i32));
  };

const selectEach: Spelling = (b, ...operands) =>
  b.construct(
    operands[0].type,
    componentsOf(b, operands[0]).map((_, i) => b.op("select", ...operands.map((operand) => b.part(operand, i)))),
  );

const IN_NO_VERSION: Readonly<Record<string, Spelling>> = { frexp, modf, quantizeToF16 };

const NOT_IN_ES: Readonly<Record<string, Spelling>> = {
  countOneBits,
  reverseBits,
  firstLeadingBit,
  firstTrailingBit,
  extractBits,
  insertBits,
  ldexp,
  fma: (b, x, y, z) => b.op("+", b.op("*", x, y), z),
  pack4x8snorm: packing(-1, 127),
  pack4x8unorm: packing(0, 255),
  unpack4x8snorm: (b, word) => b.op("max", b.op("/", b.convert(POLYFILLS.unpack4xI8.write(b, word), f32), 127), -1),
  unpack4x8unorm: (b, word) => b.op("/", b.convert(POLYFILLS.unpack4xU8.write(b, word), f32), 255),
};

/** How to write a builtin that a version lacks for any operands. */
export const polyfillNamed = (name: string, isVulkan: boolean): Spelling | undefined =>
  IN_NO_VERSION[name] ?? (isVulkan ? undefined : NOT_IN_ES[name]);

/** How to write a call, if a version lacks it. GLSL ES chooses by a vector of booleans only between floats. */
export function polyfillOf({ op, type, args }: BuiltinCall, isVulkan: boolean): Spelling | undefined {
  if (op.name === "select")
    return isVulkan || args[2].type === bool || type.bit & Scalars.float ? undefined : selectEach;
  return polyfillNamed(op.name, isVulkan);
}
