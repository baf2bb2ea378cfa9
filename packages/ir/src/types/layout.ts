/**
 * Types for memory that is laid out with offsets and strides of its own. Offsets and strides always give the true
 * distances. Where the natural layout has others, the type has a trait that says so, and is for memory only: a load
 * from it gives a value of its `plain` type. Its size and alignment are those that it will have once passes have mended
 * it.
 */
import { arrayOf, roundUp, structOf } from "./composite.ts";
import { matrixOf } from "./numeric.ts";
import {
  type ArrayType,
  type MatrixType,
  type Member,
  type StructType,
  Trait,
  type Type,
  type TypeRecord,
  valueType,
} from "./type.ts";

function variantOf(type: Type, trait: number, changes: Partial<TypeRecord>): TypeRecord {
  const variant = (type as unknown as TypeRecord).copy();
  variant.traits |= trait;
  variant.plain = type;
  return Object.assign(variant, changes);
}

/** A matrix whose columns, or rows if it is row-major, are `stride` bytes apart. */
export function laidOutMatrix(matrix: MatrixType, stride: number, isRowMajor: boolean): MatrixType {
  const { element: column, scalar, count } = matrix;
  if (!isRowMajor && stride === matrix.stride) return matrix;
  const name = `@stride(${stride}) ${isRowMajor ? "@row_major " : ""}${matrix.name}`;
  if (!isRowMajor) return variantOf(matrix, Trait.HasMatrixStride, { name, stride, size: count * stride }).as();
  return variantOf(matrix, Trait.HasRowMajorMatrix, {
    name,
    element: variantOf(column, Trait.HasRowMajorMatrix, { stride }).as(),
    stride: scalar.size,
    size: column.count * stride,
    align: matrixOf(scalar, column.count, count).align,
  }).as();
}

/** As `arrayOf`, with the elements `stride` bytes apart. */
export function laidOutArray(element: Type, count: Parameters<typeof arrayOf>[1], stride: number): ArrayType {
  const natural = arrayOf(element, count);
  if (stride === natural.stride && !element.plain) return natural;
  const misaligned = stride < natural.stride || stride % element.align !== 0 ? Trait.HasMisalignedPart : 0;
  return variantOf(natural, stride === natural.stride ? 0 : Trait.HasArrayStride | misaligned, {
    name: `@stride(${stride}) ${natural.name}`,
    stride,
    size: (natural.count || 1) * stride,
    plain: arrayOf(valueType(element), count),
  }).as();
}

/** A member of a structure, with the place that it must have. */
export type PlacedMember = Pick<Member, "name" | "type" | "offset" | "size">;

/**
 * As `structOf`, with each member at its given offset. Gaps become `@size` attributes where that is enough, so only the
 * last member keeps a size of its own.
 */
export function laidOutStruct(name: string, members: readonly PlacedMember[]): StructType {
  const isSorted = members.every(({ offset }, i) => i === 0 || members[i - 1].offset <= offset);
  const sorted = isSorted ? members : members.toSorted((a, b) => a.offset - b.offset);
  let traits = isSorted && members[0].offset === 0 ? 0 : Trait.HasMisplacedMember;
  let end = 0;
  const fields = sorted.map(({ name, type, offset, size }, i) => {
    const next = sorted[i + 1];
    if (offset % type.align !== 0 || offset < end) traits |= Trait.HasMisalignedPart;
    end = offset + (next ? type.size : (size ?? type.size));
    const isPadded = next !== undefined && next.offset > roundUp(next.type.align, end);
    return { name, type, size: isPadded ? next.offset - offset : next ? undefined : size };
  });
  const natural = structOf(name, fields);
  if (!((natural.traits | traits) & Trait.ForeignLayout)) return natural;
  const values = members.map((member) => ({ name: member.name, type: valueType(member.type) }));
  const size = roundUp(natural.align, end);
  return variantOf(natural, traits, { members, size, plain: structOf(name, values) }).as();
}
