import { SourceError, type Span } from "@nanoshade/pipeline";
import { partType } from "../types/composite.ts";
import { abstractFloat, abstractInt, bool, f16, f32, i32, scalarOf, u32 } from "../types/numeric.ts";
import type { ScalarType, Type } from "../types/type.ts";
import { arithmeticOf, EvaluationError, requireFinite } from "./arithmetic.ts";
import { f16FromBits, f16ToBits, f32FromBits, f32ToBits, MAX_F16, MAX_F32 } from "./float-bits.ts";
import { isComposite, type Scalar, type Value } from "./value.ts";

const largestOf = (float: ScalarType): number => (float === f16 ? MAX_F16 : MAX_F32);

/** The least and greatest integers that both a float type and an integer type hold. Conversion clamps to them. */
export function conversionRange(from: ScalarType, to: ScalarType): readonly [number, number] {
  if (from === f16) return [to === u32 ? 0 : -MAX_F16, MAX_F16];
  if (to === u32) return [0, from === f32 ? 4294967040 : 4294967295];
  return [-2147483648, from === f32 ? 2147483520 : 2147483647];
}

const doesNotFit = (value: Scalar, type: ScalarType): EvaluationError =>
  new EvaluationError(`${value} cannot be represented as ${type.name}`);

/** With `strict`, a value out of range is an `EvaluationError` wherever a const-expression makes it one. */
export function convertScalar(value: Scalar, from: ScalarType, to: ScalarType, strict: boolean): Scalar {
  if (from === to) return value;
  const number = Number(value);
  if (to === bool) return number === 0 ? 0 : 1;
  if (to === abstractFloat) return number;
  const { round } = arithmeticOf(to, false);
  if (to.family === "float") {
    if (strict && Math.abs(number) > largestOf(to)) throw doesNotFit(value, to);
    return round(number);
  }
  if (from.family === "float") {
    const [low, high] = conversionRange(from, to);
    return round(Math.min(Math.max(number, low), high));
  }
  if (from === abstractInt && round(number) !== number) throw doesNotFit(value, to);
  return round(number);
}

/** Converts the number that a caller gives for an override to its type. */
export function suppliedValue(name: string, type: ScalarType, supplied: number, span?: Span): number {
  const number = typeof supplied === "boolean" ? Number(supplied) : supplied;
  if (Number.isFinite(number)) {
    const value = convertScalar(number, abstractFloat, type, false) as number;
    if (type.family === "float" ? Math.abs(number) <= largestOf(type) : type === bool || value === Math.trunc(number))
      return value;
  }
  throw new SourceError("override", `the value ${supplied} does not fit '${name}', which is ${type.name}`, span);
}

/**
 * Converts each scalar of a value to the one that `to` has in its place. A constant can hold another many times over,
 * so each array is converted once and kept in `tables`, which calls that convert to one scalar type may share.
 */
export function convertValue(value: Value, from: Type, to: Type, strict: boolean, tables?: Map<Value, Value>): Value {
  if (!isComposite(value)) return convertScalar(value, from as ScalarType, to as ScalarType, strict);
  if (from.kind !== "array") {
    return value.map((part, i) => convertValue(part, partType(from, i), partType(to, i), strict));
  }
  const known = tables ?? new Map<Value, Value>();
  const converted =
    known.get(value) ?? value.map((part) => convertValue(part, from.element, partType(to, 0), strict, known));
  known.set(value, converted);
  return converted;
}

export function scalarToBits(value: number, type: ScalarType): number {
  return type === f32 ? f32ToBits(value) : type === f16 ? f16ToBits(value) : value >>> 0;
}

export function scalarFromBits(bits: number, type: ScalarType): number {
  return type === f32 ? f32FromBits(bits) : type === f16 ? f16FromBits(bits) : type === i32 ? bits | 0 : bits >>> 0;
}

/** Reads the bits of a scalar or vector as another of the same size. */
export function bitcastValue(value: Value, from: Type, to: Type, strict: boolean): Value {
  const source = scalarOf(from);
  const target = scalarOf(to);
  let parts = ((isComposite(value) ? value : [value]) as number[]).map((part) => scalarToBits(part, source));
  if (source.size > target.size) parts = parts.flatMap((word) => [word & 0xffff, word >>> 16]);
  if (source.size < target.size) parts = parts.flatMap((low, i, all) => (i % 2 ? [] : [low | (all[i + 1] << 16)]));
  const result = parts.map((bits) => scalarFromBits(bits, target));
  if (strict) for (const part of result) requireFinite(part, target);
  return to.kind === "scalar" ? result[0] : result;
}
