/** Textures whose texels are lists, or bytes. */

import {
  CHANNELS,
  levelExtent,
  RUN_LIMITS,
  RunError,
  TEXEL_ARRAYS,
  type Texels,
  type TextureBinding,
  type TextureResource,
} from "@nanoshade/interpreter";
import { type Json, type JsonObject, listed, scalarFromJson, wrong } from "./values.ts";

export type Texture = Pick<TextureBinding, "size" | "levels" | "samples" | "format">;

export const TEXTURE_FIELDS = ["size", "texels", "levels", "samples", "format"];

type Bytes = Uint8Array | Uint8ClampedArray | Int8Array;

export const isBytes = (texels: unknown): texels is Bytes =>
  texels instanceof Uint8Array || texels instanceof Uint8ClampedArray || texels instanceof Int8Array;

/** The byte that stands for 1: a texture of floats is taken to be normalized. */
const unitOf = (bytes: Bytes, texels: Texels): number =>
  texels instanceof Float32Array ? (bytes instanceof Int8Array ? 127 : 255) : 1;

export function texelsFromBytes(bytes: Bytes, { scalar }: TextureResource): Texels {
  const texels = new TEXEL_ARRAYS[scalar](bytes);
  const unit = unitOf(bytes, texels);
  return unit === 1 ? texels : texels.map((byte) => Math.max(byte / unit, -1));
}

export function storeInBytes(texels: Texels, bytes: Bytes): void {
  const unit = unitOf(bytes, texels);
  const [least, most] = bytes instanceof Int8Array ? [-128, 127] : [0, 255];
  for (const [i, value] of texels.entries()) bytes[i] = Math.min(Math.max(Math.round(value * unit), least), most);
}

function texelsFromJson(json: Json | undefined, count: number, { scalar }: TextureResource, path: string): Texels {
  // The run checks the type and the length of a typed array.
  if (ArrayBuffer.isView(json)) return json as unknown as Texels;
  if (count * CHANNELS * 4 > RUN_LIMITS.bytes)
    throw new RunError("job", `${path} would take over ${RUN_LIMITS.bytes} bytes`);
  const texels = new TEXEL_ARRAYS[scalar](count * CHANNELS);
  if (json === undefined) return texels;
  if (!Array.isArray(json) || json.length !== count) throw wrong(path, `a list of ${count} texels`, json);
  for (const [i, texel] of json.entries()) {
    const channels = [listed(texel) as Json].flat();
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
