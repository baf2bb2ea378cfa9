import { arrayOf, resultStruct } from "./composite.ts";
import { isNumeric, preferredScalar, Scalars, withScalar } from "./numeric.ts";
import { isAbstract, type ScalarType, sameType, type Type } from "./type.ts";

/** The scalar that decides what a type converts to: that of an array's innermost element, for example. */
function leafScalar(type: Type): ScalarType | undefined {
  if (isNumeric(type)) return type.scalar;
  if (type.kind === "array") return leafScalar(type.element);
  return type.kind === "struct" && type.resultOf ? leafScalar(type.members[0].type) : undefined;
}

/** The type that has `scalar` where `type` has its leaf scalar. */
function withLeafScalar(type: Type, scalar: ScalarType): Type {
  if (type.kind === "array") return arrayOf(withLeafScalar(type.element, scalar), type.count);
  if (type.kind === "struct" && type.resultOf) {
    return resultStruct(type.resultOf, withScalar(type.members[0].type, scalar));
  }
  return withScalar(type, scalar);
}

/** The type that an abstract value takes when nothing asks for another. */
export function concreteType(type: Type): Type {
  const scalar = isAbstract(type) && leafScalar(type);
  return scalar ? withLeafScalar(type, preferredScalar(scalar.convertsTo & ~Scalars.abstract)) : type;
}

/** Whether a value of type `from` can stand where one of type `to` is wanted. */
export function convertsTo(from: Type, to: Type): boolean {
  if (!isAbstract(from)) return sameType(from, to);
  const source = leafScalar(from);
  const target = leafScalar(to);
  if (!source || !target || !(source.convertsTo & target.bit)) return false;
  return sameType(withLeafScalar(from, target), to);
}
