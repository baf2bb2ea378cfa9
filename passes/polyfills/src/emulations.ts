/** The builtins that WGSL lacks, in terms of those that it has. Each operand can be evaluated any number of times. */
import {
  type Builder,
  type Expression,
  type ForeignName,
  f32,
  i32,
  type MatrixType,
  node,
  scalarOf,
  u32,
  withScalar,
} from "@nanoshade/ir";

type Emulation = (b: Builder, ...args: Expression[]) => Expression;

const INFINITY_BITS = 0x7f800000;

/** WGSL may assume that no float is infinite or a NaN, so only the bits can tell. */
function magnitudeBits(b: Builder, x: Expression): Expression {
  return b.op("&", node("bitcast", withScalar(x.type, u32), undefined, [b.convert(x, f32)], b.span), 0x7fffffff);
}

/** It adds no statement, so it also serves in the initializer of an override. */
const modulo: Emulation = (b, x, y) => {
  if (scalarOf(x.type) !== i32) return b.op("-", x, b.op("*", y, b.op("floor", b.op("/", x, y))));
  const remainder = b.op("%", x, y);
  const hasWrongSign = b.op("&", b.op("!=", remainder, 0), b.op("<", b.op("^", x, y), 0));
  return b.op("+", remainder, b.op("select", 0, y, hasWrongSign));
};

/** Long multiplication, with halves of 16 bits for digits. */
const multiplyHigh: Emulation = (b, x, y) => {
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
const inverse: Emulation = (b, matrix) => {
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

const isNan: Emulation = (b, x) => b.op(">", magnitudeBits(b, x), INFINITY_BITS);

const ignoringNan =
  (name: "min" | "max"): Emulation =>
  (b, x, y) =>
    b.op("select", b.op("select", b.op(name, x, y), x, isNan(b, y)), y, isNan(b, x));

export const EMULATIONS: Readonly<Record<ForeignName, Emulation>> = {
  modulo,
  multiplyHigh,
  inverse,
  isNan,
  minNumber: ignoringNan("min"),
  maxNumber: ignoringNan("max"),
  clampNumber: (b, x, low, high) => ignoringNan("min")(b, b.let(ignoringNan("max")(b, x, low), "raised"), high),
  isInf: (b, x) => b.op("==", magnitudeBits(b, x), INFINITY_BITS),
};
