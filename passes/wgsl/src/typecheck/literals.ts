import {
  abstractFloat,
  abstractInt,
  arithmeticOf,
  type Constant,
  exponentOf,
  f16,
  f32,
  i32,
  MAX_F16,
  MAX_F32,
  make,
  type ScalarType,
  scaleByPowerOfTwo,
  u32,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";

const cannotHold = ({ text, span }: Syntax.Expression, type: ScalarType, how = ""): SourceError =>
  new SourceError("invalid-constant", `${text} cannot be represented ${how}as ${type.name}`, span);

export function checkInteger(syntax: Syntax.Expression): Constant {
  const { text, span } = syntax;
  const suffix = text[text.length - 1];
  if (suffix !== "u" && suffix !== "i") {
    // Reading a short literal as a number first is faster. A long one would lose digits, or take long.
    if (text.length < 14) return make.constant(abstractInt, BigInt(Number(text)), span);
    if (Number(text) >= 2 ** 64 || BigInt(text) >= 2n ** 63n) throw cannotHold(syntax, abstractInt);
    return make.constant(abstractInt, BigInt(text), span);
  }
  const type = suffix === "u" ? u32 : i32;
  const value = Number(text.slice(0, -1));
  if (value >= (type === u32 ? 2 ** 32 : 2 ** 31)) throw cannotHold(syntax, type);
  return make.constant(type, value, span);
}

/** The value of a hexadecimal float, and whether a double holds it exactly. */
function readHexFloat(text: string): { value: number; exact: boolean } {
  const [significand, exponent = "0"] = text.slice(2).split(/p/i);
  const [whole, fraction = ""] = significand.split(".");
  const digits = (whole + fraction).replace(/^0+/, "");
  // WGSL lets digits past the sixteenth be dropped.
  const kept = digits.slice(0, 16);
  const mantissa = BigInt(`0x0${kept}`);
  const scale = Number(exponent) + 4 * (digits.length - kept.length - fraction.length);
  const value = scaleByPowerOfTwo(Number(mantissa), scale);
  const underflows = mantissa > 0n && exponentOf(Number(mantissa)) + scale < -1022;
  return { value, exact: BigInt(Number(mantissa)) === mantissa && !underflows && !/[^0]/.test(digits.slice(16)) };
}

export function checkFloat(c: Checker, syntax: Syntax.Expression): Constant {
  const { text, span } = syntax;
  const isHex = text[1] === "x" || text[1] === "X";
  const suffix = isHex && !/p/i.test(text) ? "" : text[text.length - 1];
  const type = suffix === "f" ? f32 : suffix === "h" ? f16 : abstractFloat;
  const digits = type === abstractFloat ? text : text.slice(0, -1);
  const hex = isHex ? readHexFloat(digits) : undefined;
  const value = hex ? hex.value : Number(digits);
  if (type === f16) c.requireExtension("f16", "an f16 literal", span);
  if (value > (type === f32 ? MAX_F32 : type === f16 ? MAX_F16 : Number.MAX_VALUE)) throw cannotHold(syntax, type);
  const rounded = arithmeticOf(type, false).round(value);
  if (hex && type !== abstractFloat && (!hex.exact || rounded !== value)) throw cannotHold(syntax, type, "exactly ");
  return make.constant(type, rounded, span);
}
