import type { Sym } from "../symbol.ts";
import { abstractFloat, abstractInt, bool, f16, f32, i32, scalarOrVector, u32, withScalar } from "./numeric.ts";
import {
  type ArrayType,
  type AtomicType,
  type IndexableType,
  type Member,
  type ScalarType,
  type StructType,
  Trait,
  type Type,
  TypeRecord,
} from "./type.ts";

/** A composite has these traits only if all its parts do, and the others if any part does. */
const OF_ALL_PARTS = Trait.Constructible | Trait.HostShareable | Trait.FixedSize;

/** The least multiple that is no smaller than a value. */
export const roundUp = (multiple: number, value: number): number => Math.ceil(value / multiple) * multiple;

/** An array of `count` elements, or as many as an override says, or, with neither, as many as its buffer holds. */
export function arrayOf(element: Type, count?: number | Sym): ArrayType {
  const fixed = typeof count === "number";
  const stride = roundUp(element.align, element.size);
  const name = count === undefined ? `array<${element.name}>` : `array<${element.name}, ${fixed ? count : count.name}>`;
  const type = new TypeRecord("array", name, fixed ? count * stride : stride, element.align);
  type.traits = element.traits | Trait.HasArray;
  if (!fixed) type.traits &= ~(Trait.Constructible | Trait.FixedSize);
  if (count === undefined) type.traits |= Trait.HasRuntimeArray;
  else if (fixed) type.count = count;
  else {
    type.traits &= ~Trait.HostShareable;
    type.sizedBy = count;
  }
  type.element = element;
  type.stride = stride;
  type.depth = element.depth + 1;
  return type.as();
}

export const isRuntimeArray = (type: Type): boolean => type.kind === "array" && type.count === 0 && !type.sizedBy;

/** Makes a new structure type, and lays out its members by their sizes and alignments. */
export function structOf(name: string, fields: readonly Omit<Member, "offset">[]): StructType {
  const type = new TypeRecord("struct", name, 0, 1, OF_ALL_PARTS);
  let end = 0;
  type.members = fields.map(({ name, type: part, size, align, io }) => {
    const offset = roundUp(align ?? part.align, end);
    end = offset + (size ?? part.size);
    type.align = Math.max(type.align, align ?? part.align);
    type.depth = Math.max(type.depth, part.depth + 1);
    type.traits = (type.traits & part.traits) | ((type.traits | part.traits) & ~OF_ALL_PARTS);
    return { name, type: part, offset, size, align, io };
  });
  type.size = roundUp(type.align, end);
  return type.as();
}

const [atomicI32, atomicU32] = [i32, u32].map((element) => {
  const type = new TypeRecord("atomic", `atomic<${element.name}>`, 4, 4);
  type.traits = Trait.HostShareable | Trait.FixedSize | Trait.HasAtomic;
  type.element = element;
  return type.as<AtomicType>();
});

/** The atomic of an i32 or a u32. */
export const atomicOf = (element: ScalarType): AtomicType => (element === i32 ? atomicI32 : atomicU32);

function resultsOf(
  builtin: NonNullable<StructType["resultOf"]>,
  operands: readonly Type[],
  fields: (operand: Type) => Record<string, Type>,
): ReadonlyMap<Type, StructType> {
  const result = (operand: Type): StructType => {
    const members = Object.entries(fields(operand)).map(([name, type]) => ({ name, type }));
    const name = `__${builtin}_result_${operand.name.replace("<", "_").replace(">", "")}`;
    return Object.assign(structOf(name, members), { resultOf: builtin });
  };
  return new Map(operands.map((operand) => [operand, result(operand)]));
}

const FLOATS = [abstractFloat, f32, f16].flatMap((float) => [1, 2, 3, 4].map((count) => scalarOrVector(float, count)));

const RESULTS = {
  modf: resultsOf("modf", FLOATS, (type) => ({ fract: type, whole: type })),
  frexp: resultsOf("frexp", FLOATS, (type) => ({
    fract: type,
    exp: withScalar(type, type.bit === abstractFloat.bit ? abstractInt : i32),
  })),
  atomicCompareExchangeWeak: resultsOf("atomicCompareExchangeWeak", [i32, u32], (type) => ({
    old_value: type,
    exchanged: bool,
  })),
};

/** The structure that a builtin returns for an operand of this type. */
export function resultStruct(builtin: keyof typeof RESULTS, operand: Type): StructType {
  return RESULTS[builtin].get(operand) as StructType;
}

/** The number of members, elements, columns or components; 0 if it is not known. */
export function partCount(type: Type): number {
  return type.kind === "struct" ? type.members.length : (type as IndexableType).count;
}

/** The part that a constant index selects. One that is negative or too large selects the last. */
export const clampedIndex = (type: Type, index: number): number => Math.min(index >>> 0, partCount(type) - 1);

/** The type of a member, element, column or component. */
export function partType(type: Type, index: number): Type {
  return type.kind === "struct" ? type.members[index].type : (type as IndexableType).element;
}
