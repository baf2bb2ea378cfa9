/** Polyfills for arithmetic. */

import {
  type Builder,
  type Expression,
  f32,
  i32,
  type MatrixType,
  node,
  partCount,
  Scalars,
  scalarOf,
  u32,
  withScalar,
} from "@nanoshade/ir";
import type { Polyfill, Spelling } from "./polyfill.ts";

const INFINITY_BITS = 0x7f800000;

/** A compiler may assume that no float is infinite or a NaN, so only the bits can tell. */
function magnitudeBits(b: Builder, x: Expression): Expression {
  return b.op("&", node("bitcast", withScalar(x.type, u32), undefined, [b.convert(x, f32)], b.span), 0x7fffffff);
}

/** It adds no statement, so it also serves in the initializer of an override. */
const modulo: Spelling = (b, x, y) => {
  if (scalarOf(x.type) !== i32) return b.op("-", x, b.op("*", y, b.op("floor", b.op("/", x, y))));
  const truncated = b.op("%", x, y);
  const hasWrongSign = b.op("&", b.op("!=", truncated, 0), b.op("<", b.op("^", x, y), 0));
  return b.op("+", truncated, b.op("select", 0, y, hasWrongSign));
};

/** Long multiplication, with halves of 16 bits for digits. */
const multiplyHigh: Spelling = (b, x, y) => {
  const [xBits, yBits] = [b.convert(x, u32), b.convert(y, u32)];
  const low = (word: Expression): Expression => b.op("&", word, 0xffff);
  const high = (word: Expression): Expression => b.op(">>", word, 16);
  const first = b.let(b.op("+", b.op("*", high(xBits), low(yBits)), high(b.op("*", low(xBits), low(yBits)))), "first");
  const second = b.let(b.op("+", b.op("*", low(xBits), high(yBits)), low(first)), "second");
  const unsigned = b.op("+", b.op("+", b.op("*", high(xBits), high(yBits)), high(first)), high(second));
  if (scalarOf(x.type) === u32) return unsigned;
  // Read as unsigned, a negative factor is 2^32 too large.
  const excess = b.op("+", b.op("&", b.op(">>", x, 31), y), b.op("&", b.op(">>", y, 31), x));
  return b.op("-", b.convert(unsigned, i32), excess);
};

/** The adjugate over the determinant. */
const inverse: Spelling = (b, matrix) => {
  const type = matrix.type as MatrixType;
  const all = Array.from({ length: type.count }, (_, i) => i);
  const without = (list: readonly number[], item: number): number[] => list.filter((each) => each !== item);
  const named = new Map<string, Expression>();
  const minor = (columns: readonly number[], rows: readonly number[]): Expression => {
    if (columns.length === 1) return b.part(b.part(matrix, columns[0]), rows[0]);
    const key = `minor_${columns.join("")}_${rows.join("")}`;
    const expand = (): Expression =>
      rows
        .map((row) => b.op("*", minor([columns[0]], [row]), minor(columns.slice(1), without(rows, row))))
        .reduce((sum, term, i) => b.op(i % 2 === 0 ? "+" : "-", sum, term));
    const value = named.get(key) ?? b.let(expand(), key);
    named.set(key, value);
    return value;
  };
  const cofactor = (column: number, row: number): Expression => {
    const value = minor(without(all, column), without(all, row));
    return (column + row) % 2 === 0 ? value : b.op("-", value);
  };
  const adjugate = b.construct(
    type,
    all.map((column) =>
      b.construct(
        type.element,
        all.map((row) => cofactor(row, column)),
      ),
    ),
  );
  return b.op("*", adjugate, b.op("/", 1, b.op("determinant", matrix)));
};

const isNan: Spelling = (b, x) => b.op(">", magnitudeBits(b, x), INFINITY_BITS);

const ignoringNan =
  (name: "min" | "max"): Spelling =>
  (b, x, y) =>
    b.op("select", b.op("select", b.op(name, x, y), x, isNan(b, y)), y, isNan(b, x));

/** For integers, it is right only once the division has been guarded. */
const remainder: Spelling = (b, dividend, divisor) => {
  const quotient = b.unguarded("/", dividend, divisor);
  return b.op(
    "-",
    dividend,
    b.op("*", quotient.type.bit & Scalars.float ? b.op("trunc", quotient) : quotient, divisor),
  );
};

export function dot(b: Builder, left: Expression, right: Expression): Expression {
  const products = b.pin(b.op("*", left, right));
  const terms = Array.from({ length: partCount(products.type) }, (_, i) => b.part(products, i));
  return terms.reduce((sum, term) => b.op("+", sum, term));
}

const repeating = (write: Spelling): Polyfill => ({ write, repeatsOperands: true });

export const ARITHMETIC = {
  "%": { ...repeating(remainder), requires: ["division-needs-guard"] },
  modulo: { ...repeating(modulo), introduces: ["division-needs-guard"] },
  saturate: { write: (b, x) => b.op("clamp", x, 0, 1) },
  dot: { write: dot },
  multiplyHigh: repeating(multiplyHigh),
  inverse: repeating(inverse),
  isNan: { write: isNan },
  isInf: { write: (b, x) => b.op("==", magnitudeBits(b, x), INFINITY_BITS) },
  minNumber: repeating(ignoringNan("min")),
  maxNumber: repeating(ignoringNan("max")),
  clampNumber: repeating((b, x, low, high) =>
    ignoringNan("min")(b, b.let(ignoringNan("max")(b, x, low), "raised"), high),
  ),
} satisfies Record<string, Polyfill>;
