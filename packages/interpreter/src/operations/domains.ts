/** The operands for which an operation has no result, or no fixed one. */
import { type Arithmetic, type Builtin, type Guard, i32 } from "@nanoshade/ir";

/** Takes the operands of a kernel, and says what is wrong with them, if anything is. */
export type Check = (n: Arithmetic, a: number, b: number, c: number, d: number) => string | false;

export const badDivision: Check = ({ type }, a, b) => {
  if (type.family === "float") return false;
  return b === 0 ? `${a} is divided by zero` : type === i32 && a === -(2 ** 31) && b === -1 && `${a} / -1 overflows`;
};

const badRange = (offset: number, count: number): string | false =>
  offset + count > 32 && `${count} bits from bit ${offset} do not lie within a word`;

const UNDEFINED: Readonly<Record<string, Check | undefined>> = {
  division: badDivision,
  shift: (_, __, places) => places >>> 0 >= 32 && `a word is shifted by ${places >>> 0} places`,
  extractBits: (_, __, offset, count) => badRange(offset, count),
  insertBits: (_, __, ___, offset, count) => badRange(offset, count),
  clamp: (_, __, low, high) => low > high && `the bounds of a clamp, ${low} and ${high}, are out of order`,
  smoothstep: (_, low, high) => low >= high && `the edges of a smoothstep, ${low} and ${high}, are out of order`,
};

/** What the guard of a builtin rules out. */
export const undefinedWhenUnguarded = ({ name, row }: Builtin): Check | undefined =>
  UNDEFINED[name] ?? UNDEFINED[row.guard as Guard];

/** Where JavaScript gives a finite number, but a GPU need not. */
const OPEN: Readonly<Record<string, Check | undefined>> = {
  pow: (_, x, y) => (x < 0 || (x === 0 && y <= 0)) && `pow(${x}, ${y}) is outside the function's domain`,
  atan2: (_, y, x) => x === 0 && y === 0 && "atan2(0, 0) is outside the function's domain",
};

export const outsideDomain = ({ name }: Builtin): Check | undefined => OPEN[name];
