import {
  type AddressSpace,
  type ArrayType,
  isBufferSpace,
  type PointerType,
  type ScalarType,
  type StructType,
  type Sym,
  structOf,
  type TextureType,
  Trait,
  type Type,
} from "@nanoshade/ir";
import {
  Capability,
  Decoration,
  Dim,
  encodeString,
  ImageFormat,
  imageFormatOf,
  isExtendedFormat,
  ModuleWriter,
  Op,
  StorageClass,
} from "@nanoshade/spirv-format";
import { tailOf } from "./tail.ts";

export const STORAGE_CLASSES: Readonly<Record<AddressSpace, number>> = {
  function: StorageClass.Function,
  private: StorageClass.Private,
  workgroup: StorageClass.Workgroup,
  uniform: StorageClass.Uniform,
  storage: StorageClass.StorageBuffer,
  immediate: StorageClass.PushConstant,
  handle: StorageClass.UniformConstant,
  input: StorageClass.Input,
  output: StorageClass.Output,
};

const DIMENSIONS = { "1d": Dim["1D"], "2d": Dim["2D"], "3d": Dim["3D"], cube: Dim.Cube };

/** Far more than a debugger shows, and far less than an instruction holds. */
const MAX_NAME_LENGTH = 1024;

/**
 * Declares types on first use. An array or a structure has two forms: with layout decorations inside a buffer, and
 * without them everywhere else, where Vulkan forbids them.
 */
export abstract class TypeEmitter {
  readonly writer = new ModuleWriter();
  private readonly debug: boolean;
  private readonly plain = new Map<Type, number>();
  private readonly laidOut = new Map<Type, number>();

  private pairs: Map<Type, Type> | undefined = undefined;
  private relaxed: Set<number> | undefined = undefined;

  constructor(debug: boolean) {
    this.debug = debug;
  }

  abstract u32(value: number): number;

  protected abstract override(symbol: Sym): number;

  name(id: number, name: string, member?: number): void {
    if (!this.debug || name === "") return;
    const [opcode, target] = member === undefined ? [Op.Name, [id]] : [Op.MemberName, [id, member]];
    this.writer.add(this.writer.names, opcode, encodeString(name.slice(0, MAX_NAME_LENGTH), target));
  }

  /** Marks a value or a variable as needing only medium precision. */
  relax(id: number): void {
    this.relaxed ??= new Set();
    if (!this.relaxed.has(id)) this.writer.decorate(id, Decoration.RelaxedPrecision);
    this.relaxed.add(id);
  }

  type(type: Type): number {
    let id = this.plain.get(type);
    if (id === undefined) {
      id = this.declareType(type);
      this.plain.set(type, id);
    }
    return id;
  }

  /** A structure of two values of a type, which is what a wide multiplication gives. */
  pairOf(type: Type): Type {
    this.pairs ??= new Map();
    const pair =
      this.pairs.get(type) ??
      structOf("Halves", [
        { name: "low", type },
        { name: "high", type },
      ]);
    this.pairs.set(type, pair);
    return pair;
  }

  /** The structure that a buffer variable holds: its own if that ends in a runtime-sized array, or else a wrapper. */
  protected blockType(type: Type, space: AddressSpace): number {
    const inner = this.bufferType(type);
    if (!isWrapped(type)) return inner;
    const tail = tailOf(type, space);
    return this.writer.declare(Op.TypeStruct, 0, tail ? [inner, this.type(tail)] : [inner], 0, (id) => {
      this.writer.decorate(id, Decoration.Block);
      this.layOutMember(id, 0, type, 0);
      if (!tail) return;
      this.layOutMember(id, 1, tail, type.size - tail.size);
      this.name(id, "padding", 1);
    });
  }

  private declareType(type: Type): number {
    const { writer } = this;
    switch (type.kind) {
      case "scalar":
        return this.scalarType(type);
      case "vector":
      case "matrix":
        return writer.declare(type.kind === "vector" ? Op.TypeVector : Op.TypeMatrix, 0, [
          this.type(type.element),
          type.count,
        ]);
      case "pointer":
        return this.pointerType(type);
      case "atomic":
        return this.type(type.element);
      case "array":
        return this.arrayType(type, this.type(type.element), 0);
      case "struct":
        return this.structType(type, false);
      case "texture":
        return this.imageType(type);
      case "sampler":
        return writer.declare(Op.TypeSampler, 0, []);
      case "void":
        return writer.declare(Op.TypeVoid, 0, []);
    }
  }

  private scalarType({ family, size }: ScalarType): number {
    if (family === "bool") return this.writer.declare(Op.TypeBool, 0, []);
    if (family !== "float") return this.writer.declare(Op.TypeInt, 0, [32, family === "signed" ? 1 : 0]);
    if (size === 2) this.writer.require(Capability.Float16);
    return this.writer.declare(Op.TypeFloat, 0, [size * 8]);
  }

  private pointerType({ element, space }: PointerType): number {
    const pointee = isBufferSpace(space) ? this.bufferType(element) : this.type(element);
    return this.writer.declare(Op.TypePointer, 0, [STORAGE_CLASSES[space], pointee]);
  }

  private bufferType(type: Type): number {
    if (type.kind !== "array" && type.kind !== "struct") return this.type(type);
    let id = this.laidOut.get(type);
    if (id === undefined) {
      id =
        type.kind === "array"
          ? this.arrayType(type, this.bufferType(type.element), type.stride)
          : this.structType(type, true);
      this.laidOut.set(type, id);
    }
    return id;
  }

  private arrayType({ count, sizedBy }: ArrayType, element: number, stride: number): number {
    const length = sizedBy ? this.override(sizedBy) : count > 0 ? this.u32(count) : undefined;
    const [opcode, operands] = length ? [Op.TypeArray, [element, length]] : [Op.TypeRuntimeArray, [element]];
    return this.writer.declare(opcode, 0, operands, stride, (id) => {
      if (stride > 0) this.writer.decorate(id, Decoration.ArrayStride, stride);
    });
  }

  /** Structures are told apart by name, so two with the same members stay two. */
  private structType(struct: StructType, inBuffer: boolean): number {
    const { writer } = this;
    const members = struct.members.map(({ type }) => (inBuffer ? this.bufferType(type) : this.type(type)));
    const id = writer.value(writer.declarations, Op.TypeStruct, 0, members);
    this.name(id, struct.name);
    struct.members.forEach(({ name, type, offset }, position) => {
      this.name(id, name, position);
      if (inBuffer) this.layOutMember(id, position, type, offset);
    });
    if (!isWrapped(struct)) writer.decorate(id, Decoration.Block);
    return id;
  }

  private layOutMember(struct: number, position: number, type: Type, offset: number): void {
    this.writer.decorateMember(struct, position, Decoration.Offset, offset);
    let innermost = type;
    while (innermost.kind === "array") innermost = innermost.element;
    if (innermost.kind !== "matrix") return;
    this.writer.decorateMember(struct, position, Decoration.ColMajor);
    this.writer.decorateMember(struct, position, Decoration.MatrixStride, innermost.stride);
  }

  private imageType({ shape, element, format }: TextureType): number {
    const { writer } = this;
    if (shape.dimension === "1d") writer.require(format ? Capability.Image1D : Capability.Sampled1D);
    if (shape.dimension === "cube" && shape.arrayed) writer.require(Capability.SampledCubeArray);
    if (format && isExtendedFormat(format)) writer.require(Capability.StorageImageExtendedFormats);
    return writer.declare(Op.TypeImage, 0, [
      this.type(element),
      DIMENSIONS[shape.dimension],
      Number(shape.class === "depth"),
      Number(shape.arrayed),
      Number(shape.multisampled),
      format ? 2 : 1,
      format ? imageFormatOf(format) : ImageFormat.Unknown,
    ]);
  }
}

/** A buffer must hold a `Block` structure. Whether a buffer of this type gets one wrapped around it. */
export const isWrapped = (type: Type): boolean => type.kind !== "struct" || !(type.traits & Trait.HasRuntimeArray);
