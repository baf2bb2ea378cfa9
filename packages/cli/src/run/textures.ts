/** Textures, to and from JSON and PNG. */
import {
  CHANNELS,
  levelExtent,
  RUN_LIMITS,
  TEXEL_ARRAYS,
  type Texels,
  type TextureBinding,
  type TextureResource,
} from "@nanoshade/interpreter";
import { convertIndexedToRgb, decode, encode } from "fast-png";
import { UsageError } from "../command.ts";
import { type Json, type JsonObject, scalarFromJson, scalarToJson, wrong } from "./values.ts";

export type Texture = Pick<TextureBinding, "size" | "levels" | "samples" | "format">;

export const TEXTURE_FIELDS = ["size", "texels", "levels", "samples", "format", "png"];

function texelsFromJson(json: Json | undefined, count: number, { scalar }: TextureResource, path: string): Texels {
  if (count * CHANNELS * 4 > RUN_LIMITS.bytes)
    throw new UsageError(`${path} would take over ${RUN_LIMITS.bytes} bytes`);
  const texels = new TEXEL_ARRAYS[scalar](count * CHANNELS);
  if (json === undefined) return texels;
  if (!Array.isArray(json) || json.length !== count) throw wrong(path, `a list of ${count} texels`, json);
  for (const [i, texel] of json.entries()) {
    const channels = [texel].flat();
    if (channels.length > CHANNELS) throw wrong(`${path}[${i}]`, "up to four numbers", texel);
    texels[i * CHANNELS + 3] = 1;
    texels.set(
      channels.map((channel) => scalarFromJson(channel, scalar, `${path}[${i}]`)),
      i * CHANNELS,
    );
  }
  return texels;
}

export function textureFromJson(resource: TextureResource, fields: JsonObject, path: string): Texture {
  const { size, texels, levels = [texels], samples = 1, format } = fields;
  const isCount = (json: Json): json is number => Number.isInteger(json) && (json as number) > 0;
  if (!Array.isArray(size) || size.length === 0 || !size.every(isCount))
    throw wrong(`${path}.size`, "a list such as [4, 4]", size);
  if (!isCount(samples)) throw wrong(`${path}.samples`, "a positive whole number", samples);
  if (!Array.isArray(levels)) throw wrong(`${path}.levels`, "a list of lists of texels", levels as Json);
  const level = (json: Json | undefined, i: number): Texels => {
    const [width, height, depth] = levelExtent(size, resource.dimension, i);
    return texelsFromJson(
      json,
      width * height * depth * samples,
      resource,
      fields.levels ? `${path}.levels[${i}]` : `${path}.texels`,
    );
  };
  return { size, samples, format: format === undefined ? undefined : String(format), levels: levels.map(level) };
}

export function textureToJson({ scalar }: TextureResource, { size, levels: [texels] }: Texture): Json {
  const texel = (i: number): Json =>
    Array.from(texels.subarray(i * CHANNELS, (i + 1) * CHANNELS), (value) => scalarToJson(value, scalar));
  return { size: [...size], texels: Array.from({ length: texels.length / CHANNELS }, (_, i) => texel(i)) };
}

/** Floats run from 0 to 1, with no change of colour space. Integers are as stored. */
export function textureFromPng({ scalar }: TextureResource, bytes: Uint8Array, name: string): Texture {
  try {
    const png = decode(bytes);
    if (!png.palette && png.depth < 8) throw new Error("it has under 8 bits a channel");
    const data = png.palette ? convertIndexedToRgb(png) : png.data;
    const count = png.width * png.height;
    const channels = data.length / count;
    const greatest = png.depth === 16 ? 65535 : 255;
    const texels = new TEXEL_ARRAYS[scalar](count * CHANNELS);
    for (let i = 0; i < texels.length; i++) {
      const [first, channel] = [(i >> 2) * channels, i & 3];
      const alpha = channels % 2 === 0 ? data[first + channels - 1] : greatest;
      texels[i] =
        (channel === 3 ? alpha : data[first + (channels < 3 ? 0 : channel)]) / (scalar === "f32" ? greatest : 1);
    }
    return { size: [png.width, png.height], levels: [texels] };
  } catch (error) {
    throw new UsageError(`cannot read ${name} as a PNG: ${(error as Error).message}`);
  }
}

/** The first layer of the first level, with 8 bits a channel. */
export function textureToPng({ size: [width, height = 1], levels: [texels] }: Texture): Uint8Array {
  const scale = texels instanceof Float32Array ? 255 : 1;
  const data = new Uint8ClampedArray(width * height * CHANNELS).map((_, i) => texels[i] * scale);
  return encode({ width, height, data, channels: CHANNELS, depth: 8 });
}
