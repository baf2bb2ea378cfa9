import { partCount, partType } from "../types/composite.ts";
import { bool, isNumeric, Scalars } from "../types/numeric.ts";
import { isAbstract, isConstructible, type Type } from "../types/type.ts";
import { arithmeticOf } from "../values/arithmetic.ts";
import { splat, type Value } from "../values/value.ts";
import { check } from "./misuse.ts";

/** A composite lists its parts. One number can also fill a vector or a matrix. */
export type ConstantValue = number | boolean | readonly ConstantValue[];

/** The value as its type holds it. A float is rounded, and anything else must fit exactly. */
export function checkedValue(type: Type, value: ConstantValue): Value {
  check(isConstructible(type) && !isAbstract(type), `there are no constants of type ${type.name}`);
  if (typeof value === "object") {
    const fits = type.kind !== "scalar" && value.length === partCount(type);
    check(fits, `${type.name} is not made of ${value.length} parts`);
    return value.map((part, i) => checkedValue(partType(type, i), part));
  }
  check(isNumeric(type), `a constant of type ${type.name} must list its parts`);
  const number = Number(value);
  const held = type.scalar === bool ? Number(number !== 0) : arithmeticOf(type.scalar, false).round(number);
  check(type.bit & Scalars.float ? Number.isFinite(held) : held === number, `${type.scalar.name} cannot hold ${value}`);
  return splat(type, held);
}
