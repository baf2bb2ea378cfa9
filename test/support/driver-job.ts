/** What a dispatch or a draw binds and gives back, alike on Vulkan and on Dawn. */
import { levelExtent, type SamplerBinding, type Texels, type TextureBinding } from "@nanoshade/interpreter";
import { f16FromBits, f16ToBits } from "@nanoshade/ir";
import { type BoundBuffer, isAt, type Slot } from "./compute.ts";

interface Format {
  readonly vulkan: number;
  readonly channels: number;
  readonly channelBytes: number;
  encode(channels: number[]): ArrayBufferView;
}

const format = (
  vulkan: number,
  channels: number,
  Channels: { readonly BYTES_PER_ELEMENT: number; new (values: number[]): ArrayBufferView },
  toStored = (value: number): number => value,
): Format => ({
  vulkan,
  channels,
  channelBytes: Channels.BYTES_PER_ELEMENT,
  encode: (values) => new Channels(values.map(toStored)),
});

export const FORMATS = {
  rgba8unorm: format(37, 4, Uint8Array, (value) => Math.round(value * 255)),
  rgba8sint: format(42, 4, Int8Array),
  rgba16float: format(97, 4, Uint16Array, f16ToBits),
  r32uint: format(98, 1, Uint32Array),
  r32sint: format(99, 1, Int32Array),
  r32float: format(100, 1, Float32Array),
  rgba32uint: format(107, 4, Uint32Array),
  rgba32float: format(109, 4, Float32Array),
  depth16unorm: format(124, 1, Uint16Array, (value) => Math.round(value * 65535)),
  depth32float: format(126, 1, Float32Array),
};
export type FormatName = keyof typeof FORMATS;

export interface TextureShape {
  readonly format: FormatName;
  readonly view: "1d" | "2d" | "3d" | "cube" | "2d-array";
  /** Width, height, and depth or layers. */
  readonly size: readonly [number, number, number];
}

/** The interpreter takes one of these too. */
export interface BoundTexture extends Omit<TextureBinding, keyof TextureShape>, TextureShape {
  readonly usage: "sampled" | "storage";
  /** Bind the very texture that an earlier entry made at this slot. */
  readonly sameAs?: Slot;
}

export interface Resources {
  readonly buffers: readonly BoundBuffer[];
  readonly textures?: readonly BoundTexture[];
  /** On Vulkan, one that has a texture's slot is combined with it. */
  readonly samplers?: readonly SamplerBinding[];
  /** Only Vulkan takes these. */
  readonly pushConstants?: Uint8Array;
}

/** A list of triangles with no vertex buffers, over a square whose colour starts as `CLEAR_COLOR`. */
export interface Draw<Stage> extends Resources, Partial<DrawState> {
  readonly vertex: Stage;
  readonly fragment: Stage;
}

export interface DrawState {
  /** In pixels. */
  readonly side: number;
  readonly samples: 1 | 4;
  readonly vertices: number;
  readonly instances: number;
  readonly firstVertex: number;
  readonly firstInstance: number;
  /** Against a depth that starts as `CLEAR_DEPTH`. */
  readonly depthCompare: GPUCompareFunction;
  /** False for a fragment shader with no output at location 0. */
  readonly writesColor: boolean;
}

export const DEFAULT_DRAW: DrawState = {
  side: 4,
  samples: 1,
  vertices: 3,
  instances: 1,
  firstVertex: 0,
  firstInstance: 0,
  depthCompare: "always",
  writesColor: true,
};
export const CLEAR_COLOR = [-8, -8, -8, -8];
export const CLEAR_DEPTH = 0.5;

/** The final bytes of each buffer, and of each storage texture, in the job's order. */
export interface Written {
  readonly buffers: Uint8Array[];
  readonly textures: Uint8Array[];
}

export interface Picture {
  /** Four numbers for each pixel, row by row from the top. With four samples, their mean as 16-bit floats. */
  readonly color: Float32Array;
  /** One number for each pixel. Empty with four samples, whose depths WebGPU cannot copy. */
  readonly depth: Float32Array;
}

export type Drawn = Written & Picture;

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** An object for each item. One that is `sameAs` an earlier item shares its object. */
export function makeEach<Item extends BoundBuffer | BoundTexture, Made>(
  items: readonly Item[],
  make: (item: Item) => Made,
): Made[] {
  const made: Made[] = [];
  for (const item of items) {
    const { sameAs } = item;
    made.push(sameAs ? made[items.findIndex((each) => isAt(each, sameAs))] : make(item));
  }
  return made;
}

export const texelBytes = (name: FormatName): number => FORMATS[name].channels * FORMATS[name].channelBytes;

export const dimensionOf = ({ view }: TextureShape): "1d" | "2d" | "3d" =>
  view === "1d" || view === "3d" ? view : "2d";

export const extentOf = (shape: TextureShape, level: number): readonly number[] =>
  levelExtent(shape.size, dimensionOf(shape), level);

/** Texels of four numbers each, as a format stores them. */
export function encodeTexels(name: FormatName, texels: Texels): Uint8Array {
  const { channels, encode } = FORMATS[name];
  return bytesOf(encode([...texels].filter((_, index) => index % 4 < channels)));
}

/** WebGPU has no multisampled rgba32float. */
export function targetsOf({ side, samples }: DrawState): Record<keyof Picture, TextureShape> {
  const shape = { view: "2d", size: [side, side, 1] } as const;
  return {
    color: { ...shape, format: samples === 1 ? "rgba32float" : "rgba16float" },
    depth: { ...shape, format: "depth32float" },
  };
}

export function pictureOf({ samples }: DrawState, color: Uint8Array, depth: Uint8Array = new Uint8Array()): Picture {
  return {
    color:
      samples === 1 ? new Float32Array(color.buffer) : Float32Array.from(new Uint16Array(color.buffer), f16FromBits),
    depth: new Float32Array(depth.buffer),
  };
}
