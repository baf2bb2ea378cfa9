/** What WGSL's operators and builtins compute on integers and booleans, for every operand, as formulas. */
import { apply, choose, literal, smt, test, type Word } from "./words.ts";

/** Computes one component. `signed` tells of the first operand. */
type Formula = (signed: boolean, a: Word, b: Word, c: Word, d: Word) => Word;

/** Computes from whole vectors. */
type WholeFormula = (a: readonly Word[], b: readonly Word[]) => Word[];

const plain =
  (name: string): Formula =>
  (_, a, b) =>
    apply(name, a, b);
const ordering =
  (name: string): Formula =>
  (signed, a, b) =>
    test(`bv${signed ? "s" : "u"}${name}`, a, b);

const and = (a: Word, b: Word | number): Word => apply("bvand", a, b);
const or = (a: Word, b: Word): Word => apply("bvor", a, b);
const add = (a: Word, b: Word): Word => apply("bvadd", a, b);
const not = (a: Word): Word => smt`(bvnot ${a})`;
const isNegative = (a: Word): Word => test("bvslt", a, 0);
const less = (signed: boolean, a: Word | number, b: Word | number): Word => test(signed ? "bvslt" : "bvult", a, b);
const min = (signed: boolean, a: Word, b: Word | number): Word => choose(less(signed, b, a), b, a);
const max = (signed: boolean, a: Word, b: Word | number): Word => choose(less(signed, a, b), b, a);

/** SMT-LIB shifts every bit out, where WGSL takes the count modulo 32. */
const shiftRight = (signed: boolean, a: Word, places: Word | number): Word =>
  apply(signed ? "bvashr" : "bvlshr", a, places);
const shiftLeft = (a: Word | number, places: Word | number): Word => apply("bvshl", a, places);

const bitsOf = (a: Word): Word[] => Array.from({ length: 32 }, (_, i) => and(shiftRight(false, a, i), 1));

/** What `give` says of the highest bit that is set, or of the lowest. */
const highest = (a: Word, give: (position: number) => number, none: number): Word =>
  bitsOf(a).reduce((rest, bit, i) => choose(bit, give(i), rest), literal(none));
const lowest = (a: Word, none: number): Word =>
  bitsOf(a).reduceRight((rest, bit, i) => choose(bit, i, rest), literal(none));

function bitRange(offset: Word, count: Word): { start: Word; width: Word } {
  const start = min(false, offset, 32);
  return { start, width: min(false, count, apply("bvsub", 32, start)) };
}

function extractBits(signed: boolean, a: Word, offset: Word, count: Word): Word {
  const { start, width } = bitRange(offset, count);
  const spare = apply("bvsub", 32, width);
  return choose(width, shiftRight(signed, shiftLeft(a, apply("bvsub", spare, start)), spare), 0);
}

function insertBits(_: boolean, a: Word, inserted: Word, offset: Word, count: Word): Word {
  const { start, width } = bitRange(offset, count);
  const mask = shiftLeft(not(shiftLeft(-1, width)), start);
  return or(and(a, not(mask)), and(shiftLeft(inserted, start), mask));
}

export const UNARY: Readonly<Record<string, Formula>> = {
  "-": (_, a) => smt`(bvneg ${a})`,
  "~": (_, a) => not(a),
  "!": (_, a) => apply("bvxor", a, 1),
};

// biome-ignore format: a table reads best with a row to a line
export const BY_COMPONENT: Readonly<Record<string, Formula>> = {
  "+": plain("bvadd"),
  "-": plain("bvsub"),
  "*": plain("bvmul"),
  // The least i32 over -1 wraps to itself and leaves 0, in both languages.
  "/": (signed, a, b) => choose(b, apply(signed ? "bvsdiv" : "bvudiv", a, b), a),
  "%": (signed, a, b) => choose(b, apply(signed ? "bvsrem" : "bvurem", a, b), 0),
  "&": plain("bvand"),
  "|": plain("bvor"),
  "^": plain("bvxor"),
  "<<": (_, a, b) => shiftLeft(a, and(b, 31)),
  ">>": (signed, a, b) => shiftRight(signed, a, and(b, 31)),
  "==": (_, a, b) => test("=", a, b),
  "!=": (_, a, b) => test("distinct", a, b),
  "<": ordering("lt"),
  "<=": ordering("le"),
  ">": ordering("gt"),
  ">=": ordering("ge"),
  select: (_, no, yes, condition) => choose(condition, yes, no),
  abs: (signed, a) => (signed ? choose(isNegative(a), smt`(bvneg ${a})`, a) : a),
  sign: (_, a) => choose(isNegative(a), -1, test("distinct", a, 0)),
  min,
  max,
  clamp: (signed, a, low, high) => min(signed, max(signed, a, low), high),
  countLeadingZeros: (_, a) => highest(a, (i) => 31 - i, 32),
  countTrailingZeros: (_, a) => lowest(a, 32),
  countOneBits: (_, a) => bitsOf(a).reduce(add),
  reverseBits: (_, a) => bitsOf(a).map((bit, i) => shiftLeft(bit, 31 - i)).reduce(or),
  firstLeadingBit: (signed, a) => highest(signed ? choose(isNegative(a), not(a), a) : a, (i) => i, -1),
  firstTrailingBit: (_, a) => lowest(a, -1),
  extractBits,
  insertBits,
};

const dot: WholeFormula = (a, b) => [a.map((each, i) => apply("bvmul", each, b[i])).reduce(add)];
const pack = (lanes: readonly Word[]): Word[] => [lanes.map((lane, i) => shiftLeft(and(lane, 255), 8 * i)).reduce(or)];
const unpack = (signed: boolean, word: Word): Word[] =>
  [24, 16, 8, 0].map((above) => shiftRight(signed, shiftLeft(word, above), 24));

export const WHOLE: Readonly<Record<string, WholeFormula>> = {
  all: (a) => [a.reduce(and)],
  any: (a) => [a.reduce(or)],
  dot,
  pack4xI8: pack,
  pack4xU8: pack,
  pack4xI8Clamp: (a) => pack(a.map((lane) => min(true, max(true, lane, -128), 127))),
  pack4xU8Clamp: (a) => pack(a.map((lane) => min(false, lane, 255))),
  unpack4xI8: ([a]) => unpack(true, a),
  unpack4xU8: ([a]) => unpack(false, a),
  dot4I8Packed: ([a], [b]) => dot(unpack(true, a), unpack(true, b)),
  dot4U8Packed: ([a], [b]) => dot(unpack(false, a), unpack(false, b)),
};
