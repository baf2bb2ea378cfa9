/** Polyfills for counting bits and packing bytes. */
import { type Builder, type Expression, i32, make, type ScalarType, scalarOf, u32, vectorOf } from "@nanoshade/ir";
import { dot } from "./arithmetic.ts";
import type { Polyfill } from "./polyfill.ts";

const vec4u = vectorOf(u32, 4);

function packBytes(b: Builder, lanes: Expression): Expression {
  return dot(b, b.op("&", b.convert(lanes, u32), 0xff), make.constant(vec4u, [1, 1 << 8, 1 << 16, 1 << 24]));
}

/** Moves each byte to the top of a word and back down, which also extends its sign for i32. */
function unpackBytes(b: Builder, word: Expression, scalar: ScalarType): Expression {
  const atTop = b.op("<<", b.splat(word, vec4u), make.constant(vec4u, [24, 16, 8, 0]));
  return b.op(">>", b.convert(atTop, scalar), 24);
}

// biome-ignore format: a table reads best with a row to a line
export const BITS = {
  // The position of a bit that is not there is -1, so these give 32 for zero.
  countLeadingZeros: { write: (b, x) => b.convert(b.op("-", 31, b.op("firstLeadingBit", b.convert(x, u32))), scalarOf(x.type)) },
  countTrailingZeros: { write: (b, x) => b.convert(b.op("min", b.op("firstTrailingBit", b.convert(x, u32)), 32), scalarOf(x.type)) },
  pack4xI8: { write: packBytes },
  pack4xU8: { write: packBytes },
  pack4xI8Clamp: { write: (b, lanes) => packBytes(b, b.op("clamp", lanes, -128, 127)) },
  pack4xU8Clamp: { write: (b, lanes) => packBytes(b, b.op("min", lanes, 255)) },
  unpack4xI8: { write: (b, word) => unpackBytes(b, word, i32) },
  unpack4xU8: { write: (b, word) => unpackBytes(b, word, u32) },
  dot4I8Packed: { write: (b, x, y) => dot(b, unpackBytes(b, x, i32), unpackBytes(b, y, i32)) },
  dot4U8Packed: { write: (b, x, y) => dot(b, unpackBytes(b, x, u32), unpackBytes(b, y, u32)) },
} satisfies Record<string, Polyfill>;
