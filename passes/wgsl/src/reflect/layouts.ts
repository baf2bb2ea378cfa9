import { type Global, isBuffer, type PointerType, type Stage, type TextureType, type Type } from "@nanoshade/ir";
import type { Need } from "./needs.ts";
import type { LayoutEntry, TexelFormat } from "./reflection.ts";

/** As in `GPUShaderStage`. */
export const VISIBILITY: Readonly<Record<Stage, number>> = { vertex: 1, fragment: 2, compute: 4 };

const ACCESS = { read: "read-only", write: "write-only", read_write: "read-write" } as const;
const SAMPLE_TYPES = { signed: "sint", unsigned: "uint", float: "unfilterable-float", bool: "uint" } as const;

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

/** A texture that is only loaded from takes any float format, and a sampler filters wherever WebGPU lets it. */
export function layoutEntry({ symbol, binding = 0 }: Global, visibility: number, need: Need = {}): LayoutEntry {
  const { space, access, element } = symbol.type as PointerType;
  if (element.kind === "texture") return { binding, visibility, ...textureLayout(element, need.isSampled === true) };
  if (element.kind === "sampler") {
    const type = element.name !== "sampler" ? "comparison" : need.mustNotFilter ? "non-filtering" : "filtering";
    return { binding, visibility, sampler: { type } };
  }
  const type = space === "uniform" ? space : access === "read" ? "read-only-storage" : "storage";
  return { binding, visibility, buffer: { type, minBindingSize: bindingSize(element, need) } };
}

/** A `buffer` of any size must hold each type that it is viewed as. WebGPU does not count the offsets of the views. */
function bindingSize(type: Type, { viewedBytes = 0 }: Need): number {
  return isBuffer(type) ? type.count || viewedBytes : type.size;
}
