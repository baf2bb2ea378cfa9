import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encodeNumber, FLOAT32, floatType, formatNumber, integerType, type NumberType } from "./numbers.ts";

const types = {
  f16: floatType(16, undefined),
  bf16: floatType(16, 0),
  f32: FLOAT32,
  f64: floatType(64, undefined),
  i16: integerType(16, true),
  u16: integerType(16, false),
  i32: integerType(32, true),
  u32: integerType(32, false),
  i64: integerType(64, true),
} as Record<string, NumberType>;

function encode(text: string, type: string): number[] | undefined {
  const words: number[] = [];
  return encodeNumber(text, types[type], words) ? words : undefined;
}

describe("literal numbers", () => {
  it.each([
    ["f32", "0.1", [0x3dcccccd]],
    ["f32", "-0", [0x80000000]],
    ["f32", "3.4028235e+38", [0x7f7fffff]],
    ["f32", "0x1p+128", [0x7f800000]],
    ["f32", "-0x1.8p+128", [0xffc00000]],
    ["f32", "0x1p-149", [1]],
    ["f16", "65504", [0x7bff]],
    ["f16", "0x1.ff8p-15", [0x03ff]],
    ["bf16", "1.5", [0x3fc0]],
    ["f64", "0.1", [0x9999999a, 0x3fb99999]],
    ["i16", "-3", [0xfffffffd]],
    ["u16", "65535", [0xffff]],
    ["i32", "-2147483648", [0x80000000]],
    ["i64", "-5", [0xfffffffb, 0xffffffff]],
  ])("%s %s is read and printed", (type, text, words) => {
    expect(encode(text, type)).toEqual(words);
    expect(formatNumber(words, 0, types[type])).toBe(text);
  });

  it.each([
    ["f32", "16777217", [0x4b800000]],
    // Rounding to a double first would give the tie above.
    ["f32", "16777217.0000000000001", [0x4b800001]],
    ["f32", "+.5E1", [0x40a00000]],
    ["f32", "1e-999999999999", [0]],
    ["i16", "0xffff", [0xffffffff]],
    ["i32", "-0x10", [0xfffffff0]],
    ["u32", "010", [8]],
  ])("%s %s is read", (type, text, words) => {
    expect(encode(text, type)).toEqual(words);
  });

  it.each([
    ["f32", "3.5e38"],
    ["f32", "1e999999999999"],
    ["f32", "0x1p+129"],
    ["f32", "."],
    ["f32", "inf"],
    ["f16", "65520"],
    ["u32", "-1"],
    ["u32", "4294967296"],
    ["u32", "1.5"],
    ["u32", "08"],
    ["i32", "2147483648"],
    ["i16", "0x10000"],
  ])("%s %s is refused", (type, text) => {
    expect(encode(text, type)).toBeUndefined();
  });

  it("have no text when bits beyond their width are set", () => {
    expect(formatNumber([0x13c00], 0, types.f16)).toBeUndefined();
    expect(formatNumber([0xffff], 0, types.i16)).toBeUndefined();
  });

  it("round as the host does", () => {
    fc.assert(
      fc.property(fc.double({ min: -3e38, max: 3e38, noNaN: true }), (value) => {
        const [double, single] = [Float64Array.of(value), Float32Array.of(value)];
        const words = [...new Uint32Array(double.buffer)];
        const text = formatNumber(words, 0, types.f64) as string;
        expect(encode(text, "f64")).toEqual(words);
        if (Math.abs(value) > 1e-300) expect(Number(text)).toBe(value);
        const exact = Math.abs(value) > 1e-300 ? value.toExponential(100) : text;
        expect(encode(exact, "f32")).toEqual([...new Uint32Array(single.buffer)]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
