/** Textures, to JSON, and to and from PNG. */

import type { Json, Texture } from "@nanoshade/compiler";
import { CHANNELS, TEXEL_ARRAYS, type TextureResource } from "@nanoshade/interpreter";
import { convertIndexedToRgb, decode, encode } from "fast-png";
import { UsageError } from "../command.ts";
import { scalarToJson } from "./values.ts";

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
