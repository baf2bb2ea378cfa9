import { type FloatFormat, formatFloatBits, parseFloatBits } from "./floats.ts";

/** The type of a literal number, which decides both its text and how many words it takes. */
export interface NumberType {
  readonly width: number;
  readonly signed: boolean;
  /** Absent for an integer. */
  readonly float: FloatFormat | undefined;
}

export const UINT32: NumberType = { width: 32, signed: false, float: undefined };
export const FLOAT32: NumberType = { width: 32, signed: false, float: { exponentBits: 8, fractionBits: 23 } };

const IEEE_EXPONENT_BITS: Readonly<Record<number, number | undefined>> = { 16: 5, 32: 8, 64: 11 };
/** By `FPEncoding`: BFloat16, Float8E4M3 and Float8E5M2. */
const ENCODED_EXPONENT_BITS: Readonly<Record<number, number | undefined>> = { 0: 8, 4214: 4, 4215: 5 };
const INTEGER = /^([+-]?)(?:(0x[\da-f]+)|0([0-7]+)|(0|[1-9]\d*))$/i;
/** Longer than the exact decimal form of any double. */
const MAX_LITERAL_LENGTH = 2000;

export function integerType(width: number, signed: boolean): NumberType | undefined {
  return width >= 1 && width <= 64 ? { width, signed, float: undefined } : undefined;
}

export function floatType(width: number, encoding: number | undefined): NumberType | undefined {
  const exponentBits = encoding === undefined ? IEEE_EXPONENT_BITS[width] : ENCODED_EXPONENT_BITS[encoding];
  if (exponentBits === undefined || width <= exponentBits + 1 || (encoding !== undefined && width > 16))
    return undefined;
  return { width, signed: false, float: { exponentBits, fractionBits: width - exponentBits - 1 } };
}

export const wordCountOf = ({ width }: NumberType): number => (width > 32 ? 2 : 1);

export const describeNumberType = ({ width, signed, float }: NumberType): string =>
  `${width}-bit ${float ? "float" : signed ? "signed integer" : "unsigned integer"}`;

const wrap = (value: bigint, { width, signed }: NumberType): bigint =>
  signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value);

/** The text of the number at `words[at]`, or `undefined` if it has stray bits beyond its width. */
export function formatNumber(words: ArrayLike<number>, at: number, type: NumberType): string | undefined {
  if (type.width === 32 && !type.float) return `${type.signed ? words[at] | 0 : words[at]}`;
  const stored = BigInt(words[at]) | (type.width > 32 ? BigInt(words[at + 1]) << 32n : 0n);
  const value = wrap(stored, type);
  if (BigInt.asUintN(32 * wordCountOf(type), value) !== stored) return undefined;
  return type.float ? formatFloatBits(value, type.float) : `${value}`;
}

function parseInteger(text: string, type: NumberType): bigint | undefined {
  const match = INTEGER.exec(text);
  if (!match) return undefined;
  const [, sign, hexadecimal, octal, decimal] = match;
  const magnitude = BigInt(hexadecimal ?? decimal ?? `0o${octal}`);
  // Hexadecimal gives the bit pattern, so 0xffff is a 16-bit -1.
  if (hexadecimal && sign !== "-") return magnitude >> BigInt(type.width) === 0n ? wrap(magnitude, type) : undefined;
  const value = sign === "-" ? -magnitude : magnitude;
  return wrap(value, type) === value ? value : undefined;
}

/** Appends the words of a number to `words`. Returns false if the text is no number of that type. */
export function encodeNumber(text: string, type: NumberType, words: number[]): boolean {
  if (text.length > MAX_LITERAL_LENGTH) return false;
  const value = type.float ? parseFloatBits(text, type.float) : parseInteger(text, type);
  if (value === undefined) return false;
  words.push(Number(BigInt.asUintN(32, value)));
  if (type.width > 32) words.push(Number(BigInt.asUintN(32, value >> 32n)));
  return true;
}
