import {
  type BuiltinCall,
  coordinateCount,
  extentCount,
  f32,
  hasMipLevels,
  partCount,
  type ScalarType,
  scalarOf,
  type TextureRole,
  type TextureType,
  type Type,
  textureAmong,
  textureRoles,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { Capability, ImageOperands, Op } from "@nanoshade/spirv-format";
import type { Code } from "./code.ts";
import { instructionFor } from "./instructions.ts";
import { texelOperands } from "./memory-model.ts";

/** The optional operands of an image instruction, in the order that they must have. */
const OPTIONAL_OPERANDS: readonly (readonly [TextureRole, number])[] = [
  ["bias", ImageOperands.Bias],
  ["level", ImageOperands.Lod],
  ["ddx", ImageOperands.Grad],
  ["ddy", ImageOperands.Grad],
  ["offset", ImageOperands.ConstOffset],
  ["sample", ImageOperands.Sample],
];

/** Writes one call to a texture builtin. */
class TextureCall {
  private readonly code: Code;
  private readonly call: BuiltinCall;
  private readonly texture: TextureType;
  private readonly roles: TextureRole[];
  private readonly ids: number[];

  constructor(code: Code, call: BuiltinCall) {
    this.code = code;
    this.call = call;
    this.texture = textureAmong(call.args) as TextureType;
    this.roles = textureRoles(call.op, call.args);
    this.ids = call.args.map((arg) => code.expression(arg));
  }

  emit(): number {
    const { code, call, texture } = this;
    const opcode = instructionFor(call.op, f32);
    const image = this.id("texture");
    if (opcode === Op.ImageQuerySizeLod) return this.size(image);
    if (opcode === Op.ImageQueryLevels || opcode === Op.ImageQuerySamples) return code.value(opcode, u32, [image]);
    if (texture.format === "bgra8unorm") {
      const writes = opcode === Op.ImageWrite;
      code.module.writer.require(
        writes ? Capability.StorageImageWriteWithoutFormat : Capability.StorageImageReadWithoutFormat,
      );
    }
    if (opcode === Op.ImageWrite) {
      code.act(opcode, [
        image,
        this.coordinates(),
        this.id("value"),
        ...texelOperands(code.module, call.args[0], true),
      ]);
      return 0;
    }
    if (opcode !== Op.ImageFetch) return this.sample(opcode, image);
    const optional = texture.format ? texelOperands(code.module, call.args[0], false) : this.optionalOperands();
    return this.texel(texture.format ? Op.ImageRead : opcode, [image, this.coordinates(), ...optional]);
  }

  /** 0 if the call has no such operand. */
  private id(role: TextureRole): number {
    return this.roles.includes(role) ? this.ids[this.roles.indexOf(role)] : 0;
  }

  private typeOf(role: TextureRole): Type {
    return this.call.args[this.roles.indexOf(role)].type;
  }

  /** An integer operand as another scalar. */
  private converted(role: TextureRole, to: ScalarType): number {
    const from = scalarOf(this.typeOf(role));
    const opcode = to !== f32 ? Op.Bitcast : from === u32 ? Op.ConvertUToF : Op.ConvertSToF;
    return from === to ? this.id(role) : this.code.value(opcode, to, [this.id(role)]);
  }

  /** SPIR-V takes the layer as one more coordinate. */
  private coordinates(): number {
    if (!this.texture.shape.arrayed) return this.id("coords");
    const scalar = scalarOf(this.typeOf("coords"));
    const type = vectorOf(scalar, coordinateCount(this.texture.shape) + 1);
    return this.code.value(Op.CompositeConstruct, type, [this.id("coords"), this.converted("layer", scalar)]);
  }

  private optionalOperands(level = this.id("level")): number[] {
    const operands = [0];
    for (const [role, bit] of OPTIONAL_OPERANDS) {
      const id = role === "level" ? level : this.id(role);
      if (id === 0) continue;
      operands[0] |= bit;
      operands.push(id);
    }
    return operands.length > 1 ? operands : [];
  }

  /** SPIR-V gives four channels even for a depth. */
  private texel(opcode: number, operands: number[]): number {
    const { code, call } = this;
    const texel = code.value(opcode, vectorOf(this.texture.element, 4), operands);
    return call.type.kind === "scalar" ? code.value(Op.CompositeExtract, call.type, [texel, 0]) : texel;
  }

  private sample(opcode: number, image: number): number {
    const { code } = this;
    const { module } = code;
    const { writer } = module;
    const coordinates = this.coordinates();
    const level = this.id("level")
      ? this.converted("level", f32)
      : opcode === Op.ImageSampleDrefExplicitLod
        ? module.constant(f32, 0)
        : 0;
    const combinedType = writer.declare(Op.TypeSampledImage, 0, [module.type(this.texture)]);
    const operands = [
      writer.value(writer.code, Op.SampledImage, combinedType, [image, this.id("sampler")]),
      coordinates,
    ];
    const depth = this.id("depth");
    if (depth) operands.push(depth);
    else if (opcode === Op.ImageGather) operands.push(this.id("component") || module.u32(0));
    operands.push(...this.optionalOperands(level));
    return depth ? code.value(opcode, this.call.type, operands) : this.texel(opcode, operands);
  }

  /** One query gives the dimensions and, after them, the number of layers. */
  private size(image: number): number {
    const { code, call } = this;
    const { shape } = this.texture;
    const extents = extentCount(shape);
    const type = shape.arrayed ? vectorOf(u32, extents + 1) : call.type;
    const size = hasMipLevels(shape)
      ? code.value(Op.ImageQuerySizeLod, type, [image, this.id("level") || code.module.u32(0)])
      : code.value(Op.ImageQuerySize, type, [image]);
    if (!shape.arrayed) return size;
    if (partCount(call.type) === 1) return code.value(Op.CompositeExtract, u32, [size, extents]);
    return code.value(Op.VectorShuffle, call.type, [size, size, 0, 1]);
  }
}

export function emitTextureCall(code: Code, call: BuiltinCall): number {
  return new TextureCall(code, call).emit();
}
