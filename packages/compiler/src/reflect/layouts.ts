import {
  type Global,
  isBuffer,
  type PointerType,
  type Stage,
  type Sym,
  storedType,
  type TextureType,
  type Type,
} from "@nanoshade/ir";
import type { LayoutEntry, TexelFormat } from "./reflection.ts";
import type { Pairs } from "./sampling.ts";

/** As in `GPUShaderStage`. */
export const VISIBILITY: Readonly<Record<Stage, number>> = { vertex: 1, fragment: 2, compute: 4 };

const ACCESS = { read: "read-only", write: "write-only", read_write: "read-write" } as const;
const SAMPLE_TYPES = { signed: "sint", unsigned: "uint", float: "unfilterable-float", bool: "uint" } as const;

const isFilterable = (type: Type): boolean =>
  type.kind === "texture" && type.shape.class !== "depth" && type.element.family === "float";

function textureLayout({ shape, element, format, access }: TextureType, isSampled: boolean): Partial<LayoutEntry> {
  if (shape.class === "external") return { externalTexture: {} };
  const viewDimension = shape.arrayed ? (`${shape.dimension as "2d" | "cube"}-array` as const) : shape.dimension;
  if (format) return { storageTexture: { access: ACCESS[access], format: format as TexelFormat, viewDimension } };
  const sampleType =
    shape.class === "depth"
      ? "depth"
      : isSampled && element.family === "float"
        ? "float"
        : SAMPLE_TYPES[element.family];
  return { texture: { sampleType, viewDimension, multisampled: shape.multisampled } };
}

/** Works out layout entries from how textures and samplers are used together. */
export class Layouts {
  private readonly sampled = new Set<Sym>();
  /** WebGPU does not let a filtering sampler meet a depth or an integer texture. */
  private readonly nonFiltering = new Set<Sym>();

  constructor(uses: readonly (Pairs | undefined)[]) {
    for (const pairs of uses) {
      for (const [sampler, textures] of pairs ?? []) {
        for (const texture of textures) {
          this.sampled.add(texture);
          if (!isFilterable(storedType(texture.type))) this.nonFiltering.add(sampler);
        }
      }
    }
  }

  /** A texture that is only loaded from takes any float format, and a sampler filters wherever WebGPU lets it. */
  entryFor({ symbol, binding = 0 }: Global, visibility: number): LayoutEntry {
    const { space, access, element } = symbol.type as PointerType;
    if (element.kind === "texture") return { binding, visibility, ...textureLayout(element, this.sampled.has(symbol)) };
    if (element.kind === "sampler") {
      const type =
        element.name !== "sampler" ? "comparison" : this.nonFiltering.has(symbol) ? "non-filtering" : "filtering";
      return { binding, visibility, sampler: { type } };
    }
    const type = space === "uniform" ? space : access === "read" ? "read-only-storage" : "storage";
    return { binding, visibility, buffer: { type, minBindingSize: bindingSize(element) } };
  }
}

/** A buffer of any size has no minimum of its own, which WebGPU writes as 0. */
function bindingSize(type: Type): number {
  return isBuffer(type) ? type.count : type.size;
}
