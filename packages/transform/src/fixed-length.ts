import { type Builder, type Expression, type IndexableType, u32 } from "@nanoshade/ir";

/** The number of elements, as a u32, unless it is only known at run time. */
export function fixedLength(type: IndexableType, b: Builder): Expression | undefined {
  if (type.kind === "array" && type.sizedBy) return b.convert(b.use(type.sizedBy), u32);
  return type.count > 0 ? b.u32(type.count) : undefined;
}
