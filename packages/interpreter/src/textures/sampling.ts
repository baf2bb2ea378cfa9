/** Filtering, by the formulas of Vulkan's "Image Operations", in full precision and with no anisotropy. */
import { roundToEven } from "@nanoshade/ir";
import type { AddressMode, CompareFunction, SamplerState } from "../job.ts";
import { RunError } from "../outcome.ts";
import { acrossEdge, faceCoordinates, faceGradient, faceOf } from "./cube.ts";
import { clamp } from "./formats.ts";
import { CHANNELS, CUBE_FACES, type Image } from "./image.ts";

type Vector = readonly number[];

export interface Lookup {
  readonly coords: Vector;
  readonly layer: number;
  readonly offset: Vector | undefined;
  /** The reference of a comparison. */
  readonly depth: number | undefined;
}

const modulo = (value: number, size: number): number => ((value % size) + size) % size;

const WRAPS: Readonly<Record<AddressMode, (texel: number, size: number) => number>> = {
  "clamp-to-edge": (texel, size) => clamp(texel, 0, size - 1),
  repeat: modulo,
  "mirror-repeat": (texel, size) => Math.min(modulo(texel, 2 * size), modulo(-1 - texel, 2 * size)),
};

const COMPARISONS: Readonly<Record<CompareFunction, (reference: number, stored: number) => boolean>> = {
  never: () => false,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  "less-equal": (a, b) => a <= b,
  greater: (a, b) => a > b,
  "not-equal": (a, b) => a !== b,
  "greater-equal": (a, b) => a >= b,
  always: () => true,
};

const FILTERS = ["nearest", "linear"];

/** The fields of WebGPU's sampler descriptor: the words that each allows, or else the type of its value. */
const SAMPLER_FIELDS = new Map<string, readonly string[] | "number" | "string">([
  ...["U", "V", "W"].map((axis) => [`addressMode${axis}`, Object.keys(WRAPS)] as const),
  ["magFilter", FILTERS],
  ["minFilter", FILTERS],
  ["mipmapFilter", FILTERS],
  ["lodMinClamp", "number"],
  ["lodMaxClamp", "number"],
  ["compare", Object.keys(COMPARISONS)],
  ["maxAnisotropy", "number"],
  ["label", "string"],
]);

const MAX_LOD = 32;

export function checkSampler(sampler: SamplerState): SamplerState {
  if (typeof sampler !== "object" || sampler === null) throw new RunError("binding", "a 'sampler' must be an object");
  for (const [field, value] of Object.entries(sampler)) {
    const allowed = SAMPLER_FIELDS.get(field);
    if (!allowed) {
      throw new RunError("binding", `a sampler has no '${field}': it has ${[...SAMPLER_FIELDS.keys()].join(", ")}`);
    }
    if (value === undefined || (typeof allowed === "string" ? typeof value === allowed : allowed.includes(value)))
      continue;
    const wanted = typeof allowed === "string" ? `a ${allowed}` : `one of "${allowed.join('", "')}"`;
    throw new RunError("binding", `a sampler's '${field}' must be ${wanted}, not "${value}"`);
  }
  const { lodMinClamp = 0, lodMaxClamp = MAX_LOD } = sampler;
  if (lodMinClamp >= 0 && lodMinClamp <= lodMaxClamp) return sampler;
  throw new RunError("binding", `a sampler's 'lodMinClamp' must be from 0 to ${lodMaxClamp}, not ${lodMinClamp}`);
}

/** The level of detail that gradients ask for, before any bias or clamp. */
export function levelOfDetail(image: Image, coords: Vector, ddx: Vector, ddy: Vector): number {
  const texelsPerPixel = (gradient: Vector): number => {
    const onImage = image.dimension === "cube" ? faceGradient(faceOf(coords), coords, gradient) : gradient;
    return Math.hypot(...onImage.map((change, axis) => change * image.extents[0][axis]));
  };
  return Math.log2(Math.max(texelsPerPixel(ddx), texelsPerPixel(ddy)));
}

/** One lookup, with the face and the layer chosen. */
export class Sampling {
  private readonly image: Image;
  private readonly sampler: SamplerState;
  private readonly lookup: Lookup;
  private readonly coords: Vector;
  private readonly face: number;
  private readonly firstLayer: number;

  constructor(image: Image, sampler: SamplerState, lookup: Lookup) {
    const isCube = image.dimension === "cube";
    this.image = image;
    this.sampler = sampler;
    this.lookup = lookup;
    this.face = isCube ? faceOf(lookup.coords) : 0;
    const coords = isCube ? faceCoordinates(this.face, lookup.coords) : lookup.coords;
    this.coords = coords.map((coordinate) => (Number.isFinite(coordinate) ? coordinate : 0));
    this.firstLayer = clamp(roundToEven(lookup.layer), 0, image.layers - 1) * (isCube ? CUBE_FACES : 1);
  }

  /** Where among the mip levels a level of detail falls. */
  levelFor(lod: number): number {
    const level = clamp(this.clampLod(lod), 0, this.image.levels.length - 1);
    return this.sampler.mipmapFilter === "linear" ? level : Math.ceil(level + 0.5) - 1;
  }

  sample(lod: number): number[] {
    const isLinear = (this.clampLod(lod) > 0 ? this.sampler.minFilter : this.sampler.magFilter) === "linear";
    const level = this.levelFor(lod);
    const larger = Math.floor(level);
    const sum = [0, 0, 0, 0];
    this.addLevel(sum, 1 - (level - larger), larger, isLinear);
    if (level > larger) this.addLevel(sum, level - larger, larger + 1, isLinear);
    return sum;
  }

  /** One channel of the four texels that linear filtering would blend. */
  gather(channel: number): number[] {
    const [x, y] = this.position(0, true).map(Math.floor);
    return [0, 1, 1, 0].map((across, i) => {
      const texel = [0, 0, 0, 0];
      this.addTexel(texel, 1, 0, x + across, y + (i < 2 ? 1 : 0), 0);
      return texel[channel];
    });
  }

  private clampLod(lod: number): number {
    return clamp(lod, this.sampler.lodMinClamp ?? 0, this.sampler.lodMaxClamp ?? MAX_LOD);
  }

  /** In texels. For linear filtering, whole numbers are their centres. */
  private position(level: number, isLinear: boolean): number[] {
    const extent = this.image.extents[level];
    const { offset } = this.lookup;
    return this.coords.map(
      (coordinate, axis) => coordinate * extent[axis] + (offset?.[axis] ?? 0) - (isLinear ? 0.5 : 0),
    );
  }

  private addLevel(sum: number[], weight: number, level: number, isLinear: boolean): void {
    const position = this.position(level, isLinear);
    const texel = [0, 0, 0];
    for (let corner = 0; corner < (isLinear ? 1 << position.length : 1); corner++) {
      let share = weight;
      for (let axis = 0; axis < position.length; axis++) {
        const below = Math.floor(position[axis]);
        const step = (corner >> axis) & 1;
        texel[axis] = below + step;
        if (isLinear) share *= step ? position[axis] - below : 1 - (position[axis] - below);
        else if (this.image.dimension === "cube") texel[axis] = clamp(below, 0, this.image.extents[level][0] - 1);
      }
      if (share > 0) this.addTexel(sum, share, level, texel[0], texel[1], texel[2]);
    }
  }

  private addTexel(sum: number[], weight: number, level: number, x: number, y: number, z: number): void {
    const { image, sampler, face, firstLayer } = this;
    const [width, height, depth] = image.extents[level];
    if (image.dimension !== "cube") {
      const column = WRAPS[sampler.addressModeU ?? "clamp-to-edge"](x, width);
      const row = WRAPS[sampler.addressModeV ?? "clamp-to-edge"](y, height);
      const slice = image.dimension === "3d" ? WRAPS[sampler.addressModeW ?? "clamp-to-edge"](z, depth) : firstLayer;
      this.addStored(sum, weight, level, image.offsetOf(level, column, row, slice));
      return;
    }
    const [column, row] = [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
    if (column === x || row === y) {
      const [on, u, v] = column === x && row === y ? [face, x, y] : acrossEdge(face, x, y, width);
      this.addStored(sum, weight, level, image.offsetOf(level, u, v, firstLayer + on));
      return;
    }
    // Only three texels meet at a corner of a cube. Their mean stands for the fourth.
    this.addTexel(sum, weight / 3, level, column, row, 0);
    this.addTexel(sum, weight / 3, level, x, row, 0);
    this.addTexel(sum, weight / 3, level, column, y, 0);
  }

  private addStored(sum: number[], weight: number, level: number, offset: number): void {
    const texels = this.image.levels[level];
    const { depth } = this.lookup;
    if (depth !== undefined) sum[0] += COMPARISONS[this.sampler.compare ?? "less"](depth, texels[offset]) ? weight : 0;
    else for (let channel = 0; channel < CHANNELS; channel++) sum[channel] += weight * texels[offset + channel];
  }
}
