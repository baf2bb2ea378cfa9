/** SPIR-V has no `@size` or `@align`, so only a member can say that a buffer goes on past its last one. */

import { type AddressSpace, f16, roundUp, type Type, u32 } from "@nanoshade/ir";

/** A type's alignment with no attribute in it. */
function baseAlignment(type: Type, known: Map<Type, number>): number {
  if (type.kind === "array") return baseAlignment(type.element, known);
  if (type.kind !== "struct") return type.align;
  const alignment =
    known.get(type) ?? type.members.reduce((most, member) => Math.max(most, baseAlignment(member.type, known)), 1);
  known.set(type, alignment);
  return alignment;
}

function contentSize(type: Type): number {
  const last = type.kind === "struct" ? type.members[type.members.length - 1] : undefined;
  return last ? last.offset + contentSize(last.type) : type.size;
}

/** The scalar to put in the last bytes of a buffer of this type, if attributes have left room for one there. */
export function tailOf(type: Type, space: AddressSpace): Type | undefined {
  const tail = type.size % 4 === 0 ? u32 : f16;
  const end = contentSize(type);
  if (type.size - tail.size < end) return undefined;
  const alignment = Math.max(baseAlignment(type, new Map()), space === "uniform" ? 16 : 1);
  return type.size - tail.size >= roundUp(alignment, end) ? tail : undefined;
}
