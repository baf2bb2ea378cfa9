import {
  type MatrixType,
  type NumericType,
  type ScalarFamily,
  type ScalarType,
  Trait,
  type Type,
  TypeRecord,
  type VectorType,
} from "./type.ts";

/**
 * The values of `Type.bit`. Among the scalars that a value converts to, the lowest bit is the one that is preferred.
 */
export const Scalars = {
  bool: 1,
  abstractInt: 2,
  i32: 4,
  u32: 8,
  abstractFloat: 16,
  f32: 32,
  f16: 64,
  abstract: 2 | 16,
  integer: 2 | 4 | 8,
  float: 16 | 32 | 64,
  numeric: 126,
} as const;

const PLAIN = Trait.Constructible | Trait.FixedSize;
const SHAREABLE = PLAIN | Trait.HostShareable;
const ABSTRACT = PLAIN | Trait.Abstract;

function scalar(name: string, family: ScalarFamily, bit: number, traits: number, convertsTo = bit): ScalarType {
  const size = bit === Scalars.f16 ? 2 : 4;
  const type = new TypeRecord("scalar", name, size, size, traits);
  type.scalar = type.as();
  type.family = family;
  type.count = 1;
  type.bit = bit;
  type.convertsTo = convertsTo;
  return type.as();
}

/** The type `bool`, whose values are 0 and 1. */
export const bool = scalar("bool", "bool", Scalars.bool, PLAIN);
export const abstractInt = scalar("abstract-int", "signed", Scalars.abstractInt, ABSTRACT, Scalars.numeric);
/** The type `i32`. */
export const i32 = scalar("i32", "signed", Scalars.i32, SHAREABLE);
/** The type `u32`. */
export const u32 = scalar("u32", "unsigned", Scalars.u32, SHAREABLE);
export const abstractFloat = scalar("abstract-float", "float", Scalars.abstractFloat, ABSTRACT, Scalars.float);
/** The type `f32`. */
export const f32 = scalar("f32", "float", Scalars.f32, SHAREABLE);
/** The type `f16`. */
export const f16 = scalar("f16", "float", Scalars.f16, SHAREABLE | Trait.HasF16);

/** In the order of their bits. */
export const SCALAR_TYPES: readonly ScalarType[] = [bool, abstractInt, i32, u32, abstractFloat, f32, f16];

/** The position in `SCALAR_TYPES` of the lowest of these bits. */
export const scalarIndex = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The scalar that is preferred among a non-empty set. */
export const preferredScalar = (bits: number): ScalarType => SCALAR_TYPES[scalarIndex(bits)];

function repeated<T extends VectorType | MatrixType>(kind: T["kind"], element: T["element"], count: number): T {
  const isVector = kind === "vector";
  const name = `${isVector ? `vec${count}` : `mat${count}x${element.count}`}<${element.scalar.name}>`;
  const align = isVector ? element.size * (count === 2 ? 2 : 4) : element.align;
  const type = new TypeRecord(kind, name, element.align * count, align, element.traits);
  type.scalar = element.scalar;
  type.element = element;
  type.count = count;
  type.stride = element.align;
  type.bit = element.bit;
  type.depth = element.depth + 1;
  return type.as();
}

const SIZES = [2, 3, 4];
const VECTORS = SCALAR_TYPES.map((element) => SIZES.map((count) => repeated<VectorType>("vector", element, count)));
const MATRICES = VECTORS.slice(scalarIndex(Scalars.float)).map((columns) =>
  columns.map((column) => SIZES.map((count) => repeated<MatrixType>("matrix", column, count))),
);

/** The vector type of this scalar and size. Asking twice gives one object. */
export function vectorOf(element: ScalarType, count: number): VectorType {
  return VECTORS[scalarIndex(element.bit)][count - 2];
}

/** A vector, or the scalar itself if `count` is 1. */
export function scalarOrVector(element: ScalarType, count: number): ScalarType | VectorType {
  return count === 1 ? element : vectorOf(element, count);
}

/** The matrix type of this scalar and size. Asking twice gives one object. */
export function matrixOf(element: ScalarType, columns: number, rows: number): MatrixType {
  return MATRICES[scalarIndex(element.bit) - scalarIndex(Scalars.float)][rows - 2][columns - 2];
}

export const isNumeric = (type: Type): type is NumericType => type.bit !== 0;

/** The scalar of a scalar, vector or matrix type. */
export const scalarOf = (type: Type): ScalarType => (type as NumericType).scalar;

/** Whether two types are scalars, or vectors or matrices of one size, whatever they are made of. */
export function sameShape(a: Type, b: Type): boolean {
  return isNumeric(a) && isNumeric(b) && withScalar(a, f32) === withScalar(b, f32);
}

/** A type of the same shape as a scalar, vector or matrix type, made of another scalar. */
export function withScalar(type: Type, element: ScalarType): NumericType {
  if (type.kind === "matrix") return matrixOf(element, type.count, type.element.count);
  return type.kind === "vector" ? vectorOf(element, type.count) : element;
}
