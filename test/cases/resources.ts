/** Everything that a case can bind. It gets those whose binding it declares, all in set 0. */
import { type SamplerBinding, type SamplerState, TEXEL_ARRAYS } from "@nanoshade/interpreter";
import type { BoundBuffer } from "../support/compute.ts";
import { type BoundTexture, bytesOf, extentOf, type FormatName, type Resources } from "../support/driver-job.ts";
import type { Case } from "./case.ts";

export const PutBinding = { words: 2, floats: 3 } as const;
/** How many words, and how many floats, each of the 64 invocations has room to put. */
export const PUT_STRIDE = 128;
/** What the room starts as, so that a missing zero shows. */
export const UNWRITTEN = 0x7b7b7b7b;

const counting = (length: number, first: number): Float32Array =>
  Float32Array.from({ length }, (_, index) => first + index);
const eightOf = (values: readonly number[]): number[] =>
  Array.from({ length: 8 }, (_, index) => values[index % values.length]);

function buffersOf({ words, floats }: Case): BoundBuffer[] {
  const buffer = (binding: number, data: ArrayBufferView, more: Partial<BoundBuffer> = {}): BoundBuffer => ({
    group: 0,
    binding,
    usage: "storage",
    data: bytesOf(data),
    ...more,
  });
  const room = (): Uint32Array => new Uint32Array(64 * PUT_STRIDE).fill(UNWRITTEN);
  return [
    buffer(0, Uint32Array.from(eightOf(words))),
    buffer(1, Float32Array.from(eightOf(floats))),
    buffer(PutBinding.words, room()),
    buffer(PutBinding.floats, room()),
    buffer(4, counting(1024, 1)),
    buffer(5, counting(256, 2001), { usage: "uniform" }),
    buffer(6, new Uint32Array(1024)),
    buffer(7, counting(1024, 1), { sameAs: { group: 0, binding: 4 } }),
    buffer(8, new Uint32Array(64)),
  ];
}

/** Neighbours differ, and each is a value that the format holds. */
function channelValue(format: FormatName, index: number, level: number): number {
  const scattered = (index * 37 + level * 101 + 11) % 251;
  if (format === "depth16unorm") return (scattered * 257) / 65535;
  if (format === "rgba8unorm") return scattered / 255;
  return format.endsWith("uint") ? scattered : scattered - 125;
}

function texture(
  binding: number,
  usage: BoundTexture["usage"],
  format: FormatName,
  view: BoundTexture["view"],
  size: BoundTexture["size"],
  levelCount = 1,
): BoundTexture {
  const Texels = TEXEL_ARRAYS[format.endsWith("uint") ? "u32" : format.endsWith("sint") ? "i32" : "f32"];
  const isSingle = !format.startsWith("rgba");
  const levels = Array.from({ length: levelCount }, (_, level) => {
    const [width, height, depth] = extentOf({ format, view, size }, level);
    return new Texels(width * height * depth * 4).map((_, index) =>
      isSingle && index % 4 > 0 ? Number(index % 4 === 3) : channelValue(format, index, level),
    );
  });
  return { group: 0, binding, usage, format, view, size, levels };
}

/** New ones each time, since the interpreter writes into them. */
const textures = (): BoundTexture[] => [
  texture(10, "sampled", "rgba32float", "2d", [8, 8, 1], 4),
  texture(11, "sampled", "rgba32float", "2d", [8, 4, 1], 3),
  texture(12, "sampled", "rgba32float", "2d-array", [4, 4, 3], 2),
  texture(13, "sampled", "rgba32float", "3d", [4, 4, 4], 2),
  texture(14, "sampled", "rgba32float", "cube", [4, 4, 6], 2),
  texture(15, "sampled", "rgba32float", "1d", [8, 1, 1]),
  texture(16, "sampled", "rgba8sint", "2d", [4, 4, 1], 2),
  texture(17, "sampled", "rgba32uint", "2d", [4, 4, 1]),
  texture(20, "sampled", "depth16unorm", "2d", [8, 8, 1], 2),
  texture(21, "sampled", "depth16unorm", "2d-array", [4, 4, 3]),
  texture(22, "sampled", "depth16unorm", "cube", [4, 4, 6]),
  texture(23, "sampled", "depth16unorm", "2d", [8, 8, 1]),
  texture(30, "sampled", "rgba32float", "2d", [8, 8, 1], 4),
  texture(31, "sampled", "depth16unorm", "2d", [8, 8, 1]),
  texture(40, "storage", "r32float", "2d", [8, 8, 1]),
  texture(41, "storage", "r32uint", "2d", [8, 8, 1]),
  texture(42, "storage", "r32sint", "2d-array", [4, 4, 4]),
  texture(43, "storage", "rgba8unorm", "2d", [8, 8, 1]),
  texture(44, "storage", "rgba16float", "3d", [4, 4, 4]),
  texture(45, "storage", "rgba8sint", "2d", [8, 8, 1]),
];

const REPEATING: SamplerState = { addressModeU: "repeat", addressModeV: "repeat", addressModeW: "repeat" };
const LINEAR: SamplerState = { magFilter: "linear", minFilter: "linear", mipmapFilter: "linear" };
const samplersAt = (sampler: SamplerState, ...bindings: number[]): SamplerBinding[] =>
  bindings.map((binding) => ({ group: 0, binding, sampler }));

const SAMPLERS = [
  ...samplersAt(REPEATING, 10, 12, 13, 14, 15, 16, 17, 23, 32),
  ...samplersAt(LINEAR, 11),
  ...samplersAt({ ...REPEATING, compare: "less" }, 20, 21, 22, 33),
];

export function resourcesOf(testCase: Case, disassembly: string): Required<Resources> {
  const declared = new Set(Array.from(disassembly.matchAll(/ Binding (\d+)/g), ([, binding]) => Number(binding)));
  const isDeclared = ({ binding }: { binding: number }): boolean => declared.has(binding);
  const resources = {
    buffers: buffersOf(testCase).filter(isDeclared),
    textures: textures().filter(isDeclared),
    samplers: SAMPLERS.filter(isDeclared),
  };
  for (const { binding } of Object.values(resources).flat()) declared.delete(binding);
  if (declared.size > 0) throw new Error(`there is nothing to bind at ${[...declared]}`);
  return { ...resources, pushConstants: bytesOf(counting(32, 3001)) };
}
