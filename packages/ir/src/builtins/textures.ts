/** The parameters of a texture builtin follow from its texture, so they are worked out by rule and not listed. */
import type { Expression } from "../tree/node.ts";
import { f32, scalarOrVector, u32, vectorOf } from "../types/numeric.ts";
import { comparisonSampler, coordinateCount, extentCount, hasMipLevels, sampler } from "../types/texture.ts";
import { type TextureType, type Type, voidType } from "../types/type.ts";
import type { Builtin, TextureUse } from "./builtin.ts";
import { type Pattern, parsePattern } from "./signature.ts";

/** What an operand of a texture builtin is for. */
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

function querySignature({ query }: TextureUse, type: TextureType): TextureSignature | undefined {
  const { shape } = type;
  const parameters = [parameter("texture", type)];
  if (query === "size") {
    if (hasMipLevels(shape)) parameters.push(parameter("level", INTEGERS[0], true));
    return { parameters, result: scalarOrVector(u32, extentCount(shape)) };
  }
  const applies = query === "layers" ? shape.arrayed : query === "levels" ? hasMipLevels(shape) : shape.multisampled;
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

function canSample({ action, level, compares }: TextureUse, { shape, element }: TextureType): boolean {
  if (level === "base-clamped") {
    return shape.class === "external" || (shape.keyword === "texture_2d" && element === f32);
  }
  if (!hasMipLevels(shape)) return false;
  if (compares) return shape.class === "depth";
  if (action === "gather") return shape.dimension === "2d" || shape.dimension === "cube";
  if (level === "implicit" || level === "explicit") return element === f32;
  return element === f32 && shape.class === "sampled" && shape.dimension !== "1d";
}

function samplingSignature(use: TextureUse, type: TextureType): TextureSignature | undefined {
  if (!canSample(use, type)) return undefined;
  const { shape } = type;
  const size = coordinateCount(shape) - 1;
  const { action, level, compares } = use;
  const parameters = [
    parameter("texture", type),
    parameter("sampler", compares ? comparisonSampler : sampler),
    parameter("coords", FLOATS[size]),
  ];
  if (action === "gather" && shape.class !== "depth") parameters.unshift(parameter("component", INTEGERS[0]));
  if (shape.arrayed) parameters.push(parameter("layer", INTEGERS[0]));
  if (compares) parameters.push(parameter("depth", FLOATS[0]));
  if (level === "biased") parameters.push(parameter("bias", FLOATS[0]));
  if (level === "gradient") parameters.push(parameter("ddx", FLOATS[size]), parameter("ddy", FLOATS[size]));
  if (level === "explicit") {
    parameters.push(parameter("level", (shape.class === "depth" ? INTEGERS : FLOATS)[0]));
  }
  if ((shape.dimension === "2d" || shape.dimension === "3d") && level !== "base-clamped") {
    parameters.push(parameter("offset", SIGNED[size], true));
  }
  return { parameters, result: action === "gather" ? vectorOf(type.element, 4) : texelType(type) };
}

/** The texture among the operands of a texture builtin. It is the first, but for a gather's component. */
export function textureAmong(args: readonly Expression[]): TextureType | undefined {
  const type = args[0]?.type.kind === "texture" ? args[0].type : args[1]?.type;
  return type?.kind === "texture" ? type : undefined;
}

/** Nothing if the builtin does not take such a texture. */
export function textureSignature({ row }: Builtin, type: TextureType): TextureSignature | undefined {
  const use = row.texture as TextureUse;
  if (use.action === "load" || use.action === "store") return texelSignature(use.action === "store", type);
  return use.action === "query" ? querySignature(use, type) : samplingSignature(use, type);
}

/** The role of each operand of a well-typed call to a texture builtin. */
export function textureRoles(builtin: Builtin, args: readonly Expression[]): TextureRole[] {
  const { parameters } = textureSignature(builtin, textureAmong(args) as TextureType) as TextureSignature;
  return args.map((_, i) => parameters[i].role);
}
