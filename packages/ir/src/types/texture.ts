import { interned, words } from "../words.ts";
import { f32, i32, u32 } from "./numeric.ts";
import {
  type Access,
  type SamplerType,
  type ScalarType,
  type TextureShape,
  type TextureType,
  TypeRecord,
} from "./type.ts";

/** One of `TEXEL_FORMATS`. */
export type TexelFormat = string;

export const TEXEL_FORMATS: readonly TexelFormat[] = [
  ...["r", "rg", "rgba"].flatMap((channels) =>
    words("8unorm 8snorm 8uint 8sint 16unorm 16snorm 16uint 16sint 16float 32uint 32sint 32float").map(
      (encoding) => channels + encoding,
    ),
  ),
  ...words("bgra8unorm rgb10a2unorm rgb10a2uint rg11b10ufloat"),
];

/** The scalar type that a shader sees the channels of a format as. */
export const channelTypeOf = (format: TexelFormat): ScalarType =>
  format.endsWith("uint") ? u32 : format.endsWith("sint") ? i32 : f32;

function shapeOf(keyword: string): TextureShape {
  return {
    class: interned(/depth|storage|external/.exec(keyword)?.[0] ?? "sampled") as TextureShape["class"],
    dimension: interned(/[123]d|cube/.exec(keyword)?.[0] ?? "2d") as TextureShape["dimension"],
    arrayed: keyword.endsWith("array"),
    multisampled: keyword.includes("multisampled"),
    keyword,
  };
}

/** Every kind of texture, by the keyword that names it. */
export const TEXTURE_SHAPES: Readonly<Record<string, TextureShape>> = Object.fromEntries(
  words(`
    1d 2d 2d_array 3d cube cube_array multisampled_2d external storage_1d storage_2d storage_2d_array storage_3d
    depth_2d depth_2d_array depth_cube depth_cube_array depth_multisampled_2d`).map((name) => [
    `texture_${name}`,
    shapeOf(`texture_${name}`),
  ]),
);

function texture(shape: TextureShape, name: string, element: ScalarType): TypeRecord {
  const type = new TypeRecord("texture", name);
  type.shape = shape;
  type.element = element;
  type.access = "read";
  return type;
}

/** A sampled, depth or external texture. */
export function textureOf(shape: TextureShape, element: ScalarType = f32): TextureType {
  return texture(shape, shape.class === "sampled" ? `${shape.keyword}<${element.name}>` : shape.keyword, element).as();
}

/** The type of a storage texture, of one of the `TEXTURE_SHAPES`. */
export function storageTextureOf(shape: TextureShape, format: TexelFormat, access: Access): TextureType {
  const element = channelTypeOf(format);
  const type = texture(shape, `${shape.keyword}<${format}, ${access}>`, element);
  type.format = format;
  type.access = access;
  return type.as();
}

/** The type `sampler`. */
export const sampler: SamplerType = new TypeRecord("sampler", "sampler").as();
/** The type `sampler_comparison`. */
export const comparisonSampler: SamplerType = new TypeRecord("sampler", "sampler_comparison").as();

/** How many coordinates address a texel, not counting the layer. */
export function coordinateCount({ dimension }: TextureShape): number {
  return dimension === "1d" ? 1 : dimension === "2d" ? 2 : 3;
}

/** How many components `textureDimensions` gives. */
export function extentCount(shape: TextureShape): number {
  return shape.dimension === "cube" ? 2 : coordinateCount(shape);
}

export function hasMipLevels(shape: TextureShape): boolean {
  return (shape.class === "sampled" || shape.class === "depth") && !shape.multisampled;
}
