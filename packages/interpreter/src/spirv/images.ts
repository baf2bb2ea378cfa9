/** Image instructions. A sampled image is two registers: the image, then the sampler. */

import { Dim, ImageOperands, Op } from "@nanoshade/spirv-format";
import { scalarIn } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { ZERO } from "../machine/code.ts";
import { gather, load, partOf } from "../operations/places.ts";
import * as textures from "../operations/textures.ts";
import { applyMeaning } from "./arithmetic.ts";
import { requireAccepted, requireKnownImageOperands } from "./classes.ts";
import { type Context, components, type Family } from "./context.ts";
import type { Instruction } from "./module.ts";

type Operands = textures.TextureOperands;

/** The roles of the operands that follow each bit of a mask, in order. */
const OPTIONAL: readonly (readonly [number, ...(keyof Operands)[]])[] = [
  [ImageOperands.Bias, "bias"],
  [ImageOperands.Lod, "level"],
  [ImageOperands.Grad, "ddx", "ddy"],
  [ImageOperands.ConstOffset, "offset"],
  [ImageOperands.Offset, "offset"],
  [ImageOperands.ConstOffsets, "offset"],
  [ImageOperands.Sample, "sample"],
  [ImageOperands.MinLod, "minLevel"],
];

/** The operand that comes between the coordinates and the mask. */
const THIRD_OPERAND: Readonly<Record<number, keyof Operands | undefined>> = {
  [Op.ImageSampleDrefImplicitLod]: "depth",
  [Op.ImageSampleDrefExplicitLod]: "depth",
  [Op.ImageSampleProjDrefImplicitLod]: "depth",
  [Op.ImageSampleProjDrefExplicitLod]: "depth",
  [Op.ImageDrefGather]: "depth",
  [Op.ImageGather]: "component",
  [Op.ImageWrite]: "value",
};

/** The image type behind an image, a sampled image, or a pointer to an image. */
function imageTypeOf({ module }: Context, id: number): Instruction {
  const type = module.typeOf(id);
  return type.opcode === Op.TypeImage ? type : module.definitionOf(type.args.at(-1) as number);
}

/** Texels are read and written with the signedness of their image's type, which these operands would overrule. */
function requireOwnSignedness(context: Context, instruction: Instruction, mask: number): void {
  const scalar = scalarIn(context.layoutOf(imageTypeOf(context, instruction.args[0]).args[0]));
  const name = scalar === "u32" ? "SignExtend" : "ZeroExtend";
  if (mask & ImageOperands[name]) requireAccepted(instruction, `the image operand ${name} on an image of ${scalar}`);
}

function shapeOf(context: Context, id: number): { axes: number; extents: number; arrayed: boolean } {
  const [, dim, , arrayed] = imageTypeOf(context, id).args;
  const extents = dim === Dim["3D"] ? 3 : dim === Dim["2D"] || dim === Dim.Cube ? 2 : 1;
  return { axes: dim === Dim.Cube ? 3 : extents, extents, arrayed: arrayed === 1 };
}

/** Splits the layer from the coordinates. A texel of a cube has its face and layer in its third coordinate. */
function addressed(context: Context, image: number, handles: Operand, coordinates: Operand): Operands {
  const { axes, arrayed } = shapeOf(context, image);
  const isSampled = scalarIn(coordinates.layout)[0] === "f";
  const hasLayer = arrayed && coordinates.layout.scalars > axes && (isSampled || axes < 3);
  return {
    texture: components(handles, 0, 1),
    sampler: handles.layout.scalars > 1 ? components(handles, 1, 1) : undefined,
    coords: components(coordinates, 0, axes),
    layer: hasLayer ? components(coordinates, axes, 1) : undefined,
  };
}

/** The texel that an `OpImageTexelPointer` names. */
export function pointedTexel(context: Context, { args: [image, coordinates, sample] }: Instruction): Operands {
  const place = context.place(image);
  const handle = { at: load(context.asm, place), layout: place.layout };
  return { ...addressed(context, image, handle, context.operand(coordinates)), sample: context.operand(sample) };
}

function operandsOf(context: Context, instruction: Instruction): Operands {
  const [image, coordinates, ...rest] = instruction.args;
  const operands = addressed(context, image, context.operand(image), context.operand(coordinates));
  const take = (role: keyof Operands): void => {
    operands[role] = context.operand(rest.shift() as number);
  };
  const third = THIRD_OPERAND[instruction.opcode];
  if (third) take(third);
  const mask = rest.shift() ?? 0;
  requireKnownImageOperands(instruction, mask);
  requireOwnSignedness(context, instruction, mask);
  for (const [bit, ...roles] of OPTIONAL) if (mask & bit) roles.forEach(take);
  return operands;
}

/** Divides by the coordinate that follows those of the image. */
function projected({ asm }: Context, operands: Operands): Operands {
  const coords = operands.coords as Operand;
  const divisor = components(coords, coords.layout.scalars, 1);
  const divided = ({ at, layout }: Operand): Operand => ({
    at: applyMeaning(asm, ["/"], layout, [{ at, layout }, divisor]),
    layout,
  });
  return { ...operands, coords: divided(coords), depth: operands.depth && divided(operands.depth) };
}

function gatherTexels({ asm }: Context, operands: Operands): number {
  const { offset } = operands;
  if (offset?.layout.kind !== "array") return textures.gatherTexels(asm, operands);
  // With four offsets, each gives the texel that a plain gather puts last.
  const texels = [0, 1, 2, 3].map((i) => textures.gatherTexels(asm, { ...operands, offset: partOf(offset, i) }) + 3);
  return gather(asm, texels);
}

export const images: Family = (context, instruction) => {
  const { asm } = context;
  const { opcode, args } = instruction;
  if (opcode >= Op.ImageSampleImplicitLod && opcode <= Op.ImageSampleProjDrefExplicitLod) {
    const given = operandsOf(context, instruction);
    const operands = opcode >= Op.ImageSampleProjImplicitLod ? projected(context, given) : given;
    // Implicit and explicit forms alternate.
    const isImplicit = (opcode - Op.ImageSampleImplicitLod) % 2 === 0;
    return textures.sampleTexture(asm, isImplicit ? textures.withGradients(asm, operands) : operands);
  }
  switch (opcode) {
    case Op.ImageFetch:
    case Op.ImageRead:
      return textures.loadTexel(asm, operandsOf(context, instruction), false);
    case Op.ImageWrite:
      textures.storeTexel(asm, operandsOf(context, instruction), false);
      return ZERO;
    case Op.ImageGather:
    case Op.ImageDrefGather:
      return gatherTexels(context, operandsOf(context, instruction));
    case Op.ImageQueryLod:
      return textures.queryLod(asm, textures.withGradients(asm, operandsOf(context, instruction)));
    case Op.ImageQuerySize:
    case Op.ImageQuerySizeLod: {
      const [texture, level] = args.map((id) => context.operand(id));
      return textures.querySize(asm, { texture, level }, shapeOf(context, args[0]).extents, false);
    }
    case Op.ImageQueryLevels:
      return textures.queryLevels(asm, context.operand(args[0]));
    case Op.ImageQuerySamples:
      return textures.querySamples(asm, context.operand(args[0]));
    default:
      return undefined;
  }
};
