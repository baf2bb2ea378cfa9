/** Converts between the bits of a binary float and assembly text, exactly, NaN payloads included. */

export interface FloatFormat {
  readonly exponentBits: number;
  readonly fractionBits: number;
}

const DECIMAL = /^(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEXADECIMAL = /^0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;
/** With the limit on a literal's length, no finite non-zero float needs more. It bounds the arithmetic. */
const MAX_EXPONENT = 20_000;

const biasOf = ({ exponentBits }: FloatFormat): number => 2 ** (exponentBits - 1) - 1;
const bitLength = (value: bigint): number => value.toString(2).length;

/** `numerator / denominator * 2 ** power`, as a ratio of integers. */
const scale = (numerator: bigint, denominator: bigint, power: number): [bigint, bigint] =>
  power >= 0 ? [numerator << BigInt(power), denominator] : [numerator, denominator << BigInt(-power)];

/** The bits of the float nearest to a positive ratio, ties to even. The exponent field may overflow. */
function roundRatio(numerator: bigint, denominator: bigint, format: FloatFormat): bigint {
  const estimate = bitLength(numerator) - bitLength(denominator);
  const [top, bottom] = scale(numerator, denominator, -estimate);
  const exponent = Math.max(top < bottom ? estimate - 1 : estimate, 1 - biasOf(format));
  const [dividend, divisor] = scale(numerator, denominator, format.fractionBits - exponent);
  const significand = dividend / divisor;
  const excess = 2n * (dividend % divisor) - divisor;
  const roundsUp = excess > 0n || (excess === 0n && (significand & 1n) === 1n);
  // The significand's leading bit, and a carry out of it, add themselves to the exponent field.
  return (BigInt(exponent + biasOf(format) - 1) << BigInt(format.fractionBits)) + significand + (roundsUp ? 1n : 0n);
}

/**
 * The bits of a decimal or hexadecimal float, or `undefined` if the text is neither or is out of range.
 * A hexadecimal exponent one past the largest spells infinity or a NaN, as in `0x1p+128` and `0x1.8p+128`.
 */
export function parseFloatBits(text: string, format: FloatFormat): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  const hexadecimal = HEXADECIMAL.exec(unsigned);
  const [, whole = "", fraction = "", exponentText = "0"] = hexadecimal ?? DECIMAL.exec(unsigned) ?? [];
  if (whole + fraction === "") return undefined;
  const digits = BigInt((hexadecimal ? "0x" : "") + whole + fraction);
  const exponent = Math.max(-MAX_EXPONENT, Math.min(Number(exponentText), MAX_EXPONENT));
  const signBit = 1n << BigInt(format.exponentBits + format.fractionBits);
  const sign = text.startsWith("-") ? signBit : 0n;
  if (digits === 0n) return sign;
  const ratio = hexadecimal
    ? scale(digits, 1n, exponent - 4 * fraction.length)
    : ([
        digits * 10n ** BigInt(Math.max(exponent, 0)),
        10n ** BigInt(fraction.length - Math.min(exponent, 0)),
      ] as const);
  const bits = roundRatio(ratio[0], ratio[1], format);
  const infinity = signBit - (1n << BigInt(format.fractionBits));
  return bits < (hexadecimal ? signBit : infinity) ? sign | bits : undefined;
}

function formatHexadecimal(significand: bigint, power: number): string {
  const fractionBits = bitLength(significand) - 1;
  const digits = (significand << BigInt(-fractionBits & 3)).toString(16).slice(1).replace(/0+$/, "");
  const exponent = power + fractionBits;
  return `0x1${digits && "."}${digits}p${exponent < 0 ? "" : "+"}${exponent}`;
}

function shortestFloat32(value: number, bits: bigint, format: FloatFormat): string {
  for (let precision = 1; ; precision++) {
    const candidate = Number(value.toPrecision(precision));
    // The first test is quick, but rounds twice.
    if (Math.fround(candidate) === value && parseFloatBits(`${candidate}`, format) === bits) return `${candidate}`;
  }
}

/** Text that `parseFloatBits` and spirv-as both read back as `bits`. */
export function formatFloatBits(bits: bigint, format: FloatFormat): string {
  const { exponentBits, fractionBits } = format;
  const magnitude = BigInt.asUintN(exponentBits + fractionBits, bits);
  const sign = magnitude === bits ? "" : "-";
  if (magnitude === 0n) return `${sign}0`;
  const field = Number(magnitude >> BigInt(fractionBits));
  const significand = BigInt.asUintN(fractionBits, bits) | (field === 0 ? 0n : 1n << BigInt(fractionBits));
  const power = Math.max(field, 1) - biasOf(format) - fractionBits;
  if (field === 0 || field === 2 ** exponentBits - 1) return sign + formatHexadecimal(significand, power);
  const value = Number(significand) * 2 ** power;
  // Narrower floats print in full, because spirv-as truncates them instead of rounding.
  return sign + (fractionBits === 23 ? shortestFloat32(value, magnitude, format) : value);
}
