import type { StageIo } from "../interface.ts";
import type { Sym } from "../symbol.ts";
import type { TexelFormat } from "./texture.ts";

/** Bits of `Type.traits`. */
export const Trait = {
  /** Can be made, loaded, stored, passed and returned. */
  Constructible: 1,
  HostShareable: 2,
  /** Its size is known when the module is created. */
  FixedSize: 4,
  Abstract: 8,
  HasAtomic: 16,
  HasArray: 32,
  HasRuntimeArray: 64,
  HasF16: 128,
  /** These five are ways in which a buffer can depart from the natural layout: see `layout.ts`. */
  HasRowMajorMatrix: 256,
  HasMatrixStride: 512,
  HasMisalignedPart: 1024,
  HasArrayStride: 2048,
  HasMisplacedMember: 4096,
  ForeignLayout: 256 | 512 | 1024 | 2048 | 4096,
} as const;

interface Common {
  /** For messages. */
  readonly name: string;
  /** In bytes. An array of unknown length counts as one element. */
  readonly size: number;
  readonly align: number;
  readonly traits: number;
  /** How deeply composites nest in it. */
  readonly depth: number;
  /** One bit that tells the scalar of a scalar, vector or matrix type; 0 for other types. */
  readonly bit: number;
  /** For memory with a foreign layout, the type of the values that are loaded from it and stored to it. */
  readonly plain: Type | undefined;
}

export type ScalarFamily = "bool" | "signed" | "unsigned" | "float";

/** A boolean, an integer or a float. */
export interface ScalarType extends Common {
  readonly kind: "scalar";
  readonly scalar: ScalarType;
  readonly family: ScalarFamily;
  readonly count: 1;
  /** The bits of the scalars that it converts to by itself, its own included. */
  readonly convertsTo: number;
}

/** A vector of two to four scalars. */
export interface VectorType extends Common {
  readonly kind: "vector";
  readonly scalar: ScalarType;
  readonly element: ScalarType;
  readonly count: number;
  readonly stride: number;
}

/** A matrix, whose elements are its columns. */
export interface MatrixType extends Common {
  readonly kind: "matrix";
  readonly scalar: ScalarType;
  /** A column. */
  readonly element: VectorType;
  readonly count: number;
  readonly stride: number;
}

/** An array, whose length is fixed, is given by an override, or is known only at run time. */
export interface ArrayType extends Common {
  readonly kind: "array";
  readonly element: Type;
  /** 0 if the array is runtime-sized, or sized by an override. */
  readonly count: number;
  readonly sizedBy: Sym | undefined;
  readonly stride: number;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly offset: number;
  /** The `@size` and `@align` attributes, where given. */
  readonly size?: number;
  readonly align?: number;
  readonly io?: StageIo;
}

/** A structure. Two are the same only if they are one object. */
export interface StructType extends Common {
  readonly kind: "struct";
  readonly members: readonly Member[];
  /** The builtin whose result this is. Such a type is never declared. */
  readonly resultOf: "modf" | "frexp" | "atomicCompareExchangeWeak" | undefined;
}

/** An i32 or a u32 that only atomic builtins can reach. */
export interface AtomicType extends Common {
  readonly kind: "atomic";
  readonly element: ScalarType;
}

/** `input` and `output` hold what an entry point may instead take as parameters and give as results. */
const ADDRESS_SPACES = [
  "function",
  "private",
  "workgroup",
  "uniform",
  "storage",
  "immediate",
  "handle",
  "input",
  "output",
] as const;

/** Where a variable is kept. */
export type AddressSpace = (typeof ADDRESS_SPACES)[number];
export type Access = "read" | "write" | "read_write";

/** A pointer, which also stands for a reference. */
export interface PointerType extends Common {
  readonly kind: "pointer";
  readonly element: Type;
  readonly space: AddressSpace;
  readonly access: Access;
}

export interface TextureShape {
  readonly class: "sampled" | "depth" | "storage" | "external";
  readonly dimension: "1d" | "2d" | "3d" | "cube";
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  /** The name without template arguments, such as `texture_2d`. */
  readonly keyword: string;
}

/** A texture of any kind. */
export interface TextureType extends Common {
  readonly kind: "texture";
  readonly shape: TextureShape;
  /** The type of a texel's channels in the shader. */
  readonly element: ScalarType;
  readonly format: TexelFormat | undefined;
  readonly access: Access;
}

export interface SamplerType extends Common {
  readonly kind: "sampler";
}

/** The type of a statement, and of a call that returns nothing. */
export interface VoidType extends Common {
  readonly kind: "void";
}

export type NumericType = ScalarType | VectorType | MatrixType;
/** A type whose parts are all alike, and can be chosen at run time. */
export type IndexableType = VectorType | MatrixType | ArrayType;

/** Compare types with `sameType`: arrays, textures and pointers to them can be equal without being one object. */
export type Type =
  NumericType | ArrayType | StructType | AtomicType | PointerType | TextureType | SamplerType | VoidType;

/** Every type has this one shape at run time, which keeps property reads fast. */
export class TypeRecord {
  kind: Type["kind"];
  name: string;
  size: number;
  align: number;
  traits: number;
  depth = 0;
  bit = 0;
  convertsTo = 0;
  count = 0;
  stride = 0;
  scalar: Type | undefined = undefined;
  family: ScalarFamily | undefined = undefined;
  element: Type | undefined = undefined;
  sizedBy: Sym | undefined = undefined;
  members: readonly Member[] | undefined = undefined;
  resultOf: StructType["resultOf"] = undefined;
  space: AddressSpace | undefined = undefined;
  access: Access | undefined = undefined;
  shape: TextureShape | undefined = undefined;
  format: TexelFormat | undefined = undefined;
  plain: Type | undefined = undefined;
  /** Pointers to this type. They live and die with it, and there are only so many. */
  #pointers: PointerType[] | undefined;

  constructor(kind: Type["kind"], name: string, size = 0, align = 1, traits = 0) {
    this.kind = kind;
    this.name = name;
    this.size = size;
    this.align = align;
    this.traits = traits;
  }

  /** Another numeric or composite type with the same parts. */
  copy(): TypeRecord {
    const copy = new TypeRecord(this.kind, this.name, this.size, this.align, this.traits);
    copy.depth = this.depth;
    copy.bit = this.bit;
    copy.count = this.count;
    copy.stride = this.stride;
    copy.scalar = this.scalar;
    copy.element = this.element;
    copy.sizedBy = this.sizedBy;
    copy.members = this.members;
    return copy;
  }

  as<T extends Type>(): T {
    return this as unknown as T;
  }

  pointer(space: AddressSpace, access: Access): PointerType {
    const slot = ADDRESS_SPACES.indexOf(space) * 3 + (access === "read_write" ? 0 : access === "read" ? 1 : 2);
    this.#pointers ??= [];
    const known = this.#pointers[slot];
    if (known) return known;
    const pointer = new TypeRecord("pointer", `ptr<${space}, ${this.name}${space === "storage" ? `, ${access}` : ""}>`);
    pointer.element = this.as();
    pointer.space = space;
    pointer.access = access;
    this.#pointers[slot] = pointer.as();
    return pointer.as();
  }
}

/** The type of statements, and of functions that return nothing. */
export const voidType: VoidType = new TypeRecord("void", "void").as();

export function defaultAccess(space: AddressSpace): Access {
  return space === "function" || space === "private" || space === "workgroup" || space === "output"
    ? "read_write"
    : "read";
}

/** The type of a pointer. Asking twice for the same element gives one object. */
export function pointerTo(element: Type, space: AddressSpace, access: Access = defaultAccess(space)): PointerType {
  return (element as unknown as TypeRecord).pointer(space, access);
}

/** Whether memory in this space is laid out for the host to see. */
export function isBufferSpace(space: AddressSpace): boolean {
  return space === "storage" || space === "uniform" || space === "immediate";
}

/** What a pointer points to. Any other type is returned as it is. */
export function storedType(type: Type): Type {
  return type.kind === "pointer" ? type.element : type;
}

/** The type of the value that memory of this type holds. */
export const valueType = (stored: Type): Type => stored.plain ?? stored;

/** Whether two types are the same. Arrays and textures can be, without being one object. */
export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "array" && b.kind === "array") {
    return a.count === b.count && a.stride === b.stride && a.sizedBy === b.sizedBy && sameType(a.element, b.element);
  }
  if (a.kind === "pointer" && b.kind === "pointer") {
    return a.space === b.space && a.access === b.access && sameType(a.element, b.element);
  }
  return a.kind === "texture" && a.name === b.name;
}

export const isAbstract = (type: Type): boolean => (type.traits & Trait.Abstract) !== 0;
/** Whether a value of this type can be made, copied and returned. */
export const isConstructible = (type: Type): boolean => (type.traits & Trait.Constructible) !== 0;
/** Whether a type is a vector, a matrix or an array. */
export const isIndexable = (type: Type): type is IndexableType =>
  type.kind === "array" || type.kind === "matrix" || type.kind === "vector";
/** Whether a type is a texture or a sampler. */
export const isHandle = (type: Type): boolean => type.kind === "texture" || type.kind === "sampler";
