/** The parameters of a texture builtin follow from its texture, so they are worked out by rule and not listed. */
import type { Expression } from "../tree/node.ts";
import { f32, scalarOrVector, u32, vectorOf } from "../types/numeric.ts";
import { comparisonSampler, coordinateCount, extentCount, hasMipLevels, sampler } from "../types/texture.ts";
import { type TextureType, type Type, voidType } from "../types/type.ts";
import type { Builtin } from "./builtin.ts";
import { type Pattern, parsePattern } from "./signature.ts";

export type TextureRole =
  | "component"
  | "texture"
  | "sampler"
  | "coords"
  | "layer"
  | "level"
  | "sample"
  | "bias"
  | "depth"
  | "ddx"
  | "ddy"
  | "offset"
  | "value";

export interface TextureParameter {
  readonly role: TextureRole;
  /** An exact type for the texture and the sampler, and a pattern for numbers. */
  readonly accepts: Type | Pattern;
  readonly optional: boolean;
}

export interface TextureSignature {
  readonly parameters: readonly TextureParameter[];
  readonly result: Type;
}

const ofEachSize = (scalar: string): Pattern[] =>
  [scalar, `vec2<${scalar}>`, `vec3<${scalar}>`, `vec4<${scalar}>`].map(parsePattern);

const FLOATS = ofEachSize("f32");
const INTEGERS = ofEachSize("I");
const SIGNED = ofEachSize("i32");
const TEXELS = { float: FLOATS[3], signed: SIGNED[3], unsigned: parsePattern("vec4<u32>"), bool: SIGNED[3] };

const parameter = (role: TextureRole, accepts: Type | Pattern, optional = false): TextureParameter => ({
  role,
  accepts,
  optional,
});

/** What `textureLoad` and the sampling functions give. */
const texelType = ({ shape, element }: TextureType): Type => (shape.class === "depth" ? f32 : vectorOf(element, 4));

function querySignature(name: string, type: TextureType): TextureSignature | undefined {
  const { shape } = type;
  const parameters = [parameter("texture", type)];
  if (name === "textureDimensions") {
    if (hasMipLevels(shape)) parameters.push(parameter("level", INTEGERS[0], true));
    return { parameters, result: scalarOrVector(u32, extentCount(shape)) };
  }
  const applies =
    name === "textureNumLayers"
      ? shape.arrayed
      : name === "textureNumLevels"
        ? hasMipLevels(shape)
        : shape.multisampled;
  return applies ? { parameters, result: u32 } : undefined;
}

function texelSignature(isStore: boolean, type: TextureType): TextureSignature | undefined {
  const { shape } = type;
  if (shape.dimension === "cube" || type.access === (isStore ? "read" : "write")) return undefined;
  const parameters = [parameter("texture", type), parameter("coords", INTEGERS[coordinateCount(shape) - 1])];
  if (shape.arrayed) parameters.push(parameter("layer", INTEGERS[0]));
  if (hasMipLevels(shape)) parameters.push(parameter("level", INTEGERS[0]));
  if (shape.multisampled) parameters.push(parameter("sample", INTEGERS[0]));
  if (isStore) parameters.push(parameter("value", TEXELS[type.element.family]));
  return { parameters, result: isStore ? voidType : texelType(type) };
}

function canSample(name: string, { shape, element }: TextureType): boolean {
  if (name === "textureSampleBaseClampToEdge") {
    return shape.class === "external" || (shape.keyword === "texture_2d" && element === f32);
  }
  if (!hasMipLevels(shape)) return false;
  if (name.includes("Compare")) return shape.class === "depth";
  if (name === "textureGather") return shape.dimension === "2d" || shape.dimension === "cube";
  if (name === "textureSample" || name === "textureSampleLevel") return element === f32;
  return element === f32 && shape.class === "sampled" && shape.dimension !== "1d";
}

function samplingSignature(name: string, type: TextureType): TextureSignature | undefined {
  if (!canSample(name, type)) return undefined;
  const { shape } = type;
  const size = coordinateCount(shape) - 1;
  const compares = name.includes("Compare");
  const parameters = [
    parameter("texture", type),
    parameter("sampler", compares ? comparisonSampler : sampler),
    parameter("coords", FLOATS[size]),
  ];
  if (name === "textureGather" && shape.class !== "depth") parameters.unshift(parameter("component", INTEGERS[0]));
  if (shape.arrayed) parameters.push(parameter("layer", INTEGERS[0]));
  if (compares) parameters.push(parameter("depth", FLOATS[0]));
  if (name === "textureSampleBias") parameters.push(parameter("bias", FLOATS[0]));
  if (name === "textureSampleGrad") parameters.push(parameter("ddx", FLOATS[size]), parameter("ddy", FLOATS[size]));
  if (name === "textureSampleLevel") {
    parameters.push(parameter("level", (shape.class === "depth" ? INTEGERS : FLOATS)[0]));
  }
  if ((shape.dimension === "2d" || shape.dimension === "3d") && name !== "textureSampleBaseClampToEdge") {
    parameters.push(parameter("offset", SIGNED[size], true));
  }
  return { parameters, result: name.startsWith("textureGather") ? vectorOf(type.element, 4) : texelType(type) };
}

/** The texture among the operands of a texture builtin. It is the first, but for a gather's component. */
export function textureAmong(args: readonly Expression[]): TextureType | undefined {
  const type = args[0]?.type.kind === "texture" ? args[0].type : args[1]?.type;
  return type?.kind === "texture" ? type : undefined;
}

/** Nothing if the builtin does not take such a texture. */
export function textureSignature({ name }: Builtin, type: TextureType): TextureSignature | undefined {
  if (name === "textureLoad" || name === "textureStore") return texelSignature(name === "textureStore", type);
  return name === "textureDimensions" || name.startsWith("textureNum")
    ? querySignature(name, type)
    : samplingSignature(name, type);
}

/** The role of each operand of a well-typed call to a texture builtin. */
export function textureRoles(builtin: Builtin, args: readonly Expression[]): TextureRole[] {
  const { parameters } = textureSignature(builtin, textureAmong(args) as TextureType) as TextureSignature;
  return args.map((_, i) => parameters[i].role);
}
