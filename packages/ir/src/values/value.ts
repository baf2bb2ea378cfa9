import { partType } from "../types/composite.ts";
import { abstractInt } from "../types/numeric.ts";
import type { Type } from "../types/type.ts";

/** A `bigint` for an abstract integer, 0 or 1 for a `bool`, and otherwise a number that the type can hold. */
export type Scalar = number | bigint;

/**
 * A value, to be read beside its type. Vectors and matrices list all their parts. The zero value of an array or a
 * structure is the empty list, however large the type, so read parts with `partOf`.
 */
export type Value = Scalar | readonly Value[];

/** Whether a value has parts. */
export const isComposite = (value: Value): value is readonly Value[] => typeof value === "object";

/** A scalar, vector or matrix with `scalar` in every place. */
export function splat(type: Type, scalar: Scalar): Value {
  if (type.kind !== "vector" && type.kind !== "matrix") return scalar;
  return new Array<Value>(type.count).fill(splat(type.element, scalar));
}

export function zeroOf(type: Type): Value {
  if (type.kind === "array" || type.kind === "struct") return [];
  return splat(type, type.bit === abstractInt.bit ? 0n : 0);
}

/** A member, a component, a column or an element of a value. */
export function partOf(value: Value, type: Type, index: number): Value {
  return (value as readonly Value[])[index] ?? zeroOf(partType(type, index));
}

/** Whether every bit is zero, which is not so for -0. */
export function isZero(value: Value): boolean {
  return isZeroBeside(value, undefined);
}

/** A constant can hold another many times over, so the nested ones that were found to be zero are kept in `zeros`. */
function isZeroBeside(value: Value, zeros: Set<Value> | undefined): boolean {
  if (!isComposite(value)) return value === 0n || Object.is(value, 0);
  let known = zeros;
  for (const part of value) {
    if (known?.has(part)) continue;
    if (isComposite(part)) known ??= new Set();
    if (!isZeroBeside(part, known)) return false;
    if (isComposite(part)) known?.add(part);
  }
  return true;
}

/** Whether a test holds for a scalar, or for each component of a vector. */
export function everyComponent(value: Value, test: (component: number) => boolean): boolean {
  return isComposite(value) ? value.every((part) => test(Number(part))) : test(Number(value));
}

/** Component `index` of a vector, or a scalar itself. */
export function componentOf(value: Value, index: number): Scalar {
  return (isComposite(value) ? value[index] : value) as Scalar;
}
