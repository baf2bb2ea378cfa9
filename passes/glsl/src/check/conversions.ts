/** The conversions that happen by themselves. GLSL ES has none. */

import {
  type Expression,
  f32,
  i32,
  isConstructible,
  isNumeric,
  type ScalarType,
  sameShape,
  sameType,
  Trait,
  type Type,
  u32,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type { Checker } from "./checker.ts";
import type { Operand } from "./operand.ts";

export const widens = (c: Checker, from: ScalarType, to: ScalarType): boolean =>
  !c.isEs && ((from === i32 && to === u32) || ((from === i32 || from === u32) && to === f32));

export function converts(c: Checker, from: Type, to: Type): boolean {
  return (
    sameType(from, to) || (isNumeric(from) && isNumeric(to) && sameShape(from, to) && widens(c, from.scalar, to.scalar))
  );
}

export const convertedTo = (c: Checker, value: Expression, type: Type): Expression =>
  isNumeric(type) ? c.convert(value, type.scalar) : value;

export function mismatch(what: string, { type, node, span }: Operand, wanted: Type): SourceError {
  const [has, needs] = [typeName(type), typeName(wanted)];
  const isLiteral = wanted === f32 && type === i32 && node.kind === "constant" && !node.op.name;
  const canConvert = isNumeric(type) && isNumeric(wanted) && (sameShape(type, wanted) || type.kind === "scalar");
  const hint = isLiteral ? `: write ${node.op.value}.0` : canConvert ? `: convert it with ${needs}(…)` : "";
  return new SourceError(
    "type-mismatch",
    `${what} must be ${needs}, but is ${has === needs ? "another " : ""}${has}${hint}`,
    span,
  );
}

/** The value of an operand as a type that it must have, or convert to. */
export function coerce(c: Checker, operand: Operand, type: Type, what: string): Expression {
  if (!converts(c, operand.type, type)) throw mismatch(what, operand, type);
  return convertedTo(c, c.read(operand), type);
}

/** Two values with the same scalar type, if one converts to the other's. Otherwise they are as they were. */
export function balanced(c: Checker, left: Expression, right: Expression): [Expression, Expression] {
  if (!isNumeric(left.type) || !isNumeric(right.type)) return [left, right];
  const [first, second] = [left.type.scalar, right.type.scalar];
  if (widens(c, first, second)) return [c.convert(left, second), right];
  return [left, widens(c, second, first) ? c.convert(right, first) : right];
}

/** Requires a type whose values can be copied and compared whole. */
export function requireWhole(c: Checker, { type, span }: Operand, action: string): void {
  if (!isConstructible(type)) throw new SourceError("type-mismatch", `${typeName(type)} cannot be ${action}`, span);
  if (c.version === 100 && type.traits & Trait.HasArray) {
    throw new SourceError(
      "type-mismatch",
      `in ${c.dialect}, an array, or a structure that holds one, cannot be ${action}`,
      span,
    );
  }
}
