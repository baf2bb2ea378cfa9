import { isAbstract, isBuffer, LIMITS, type Type } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";

export function requireWithinLimits<T extends Type>(type: T, span: Span): T {
  if (type.depth > LIMITS.typeDepth)
    throw new SourceError("limit", `this type nests more than ${LIMITS.typeDepth} deep`, span);
  if (type.size > LIMITS.typeBytes && !isAbstract(type)) {
    throw new SourceError("limit", `this type is larger than ${LIMITS.typeBytes} bytes`, span);
  }
  return type;
}

/** The large types that have passed. One can hold another many times over, and be used in many places. */
const withShortArrays = new WeakSet<Type>();

/** For a type outside the storage space. */
export function requireShortArrays(type: Type, span: Span): Type {
  if (type.size <= LIMITS.arrayLength || isBuffer(type) || withShortArrays.has(type)) return type;
  if (type.kind === "struct") for (const member of type.members) requireShortArrays(member.type, span);
  if (type.kind === "array") {
    if (type.count > LIMITS.arrayLength) {
      throw new SourceError(
        "limit",
        `outside a storage buffer, an array can have at most ${LIMITS.arrayLength} elements`,
        span,
      );
    }
    requireShortArrays(type.element, span);
  }
  withShortArrays.add(type);
  return type;
}
