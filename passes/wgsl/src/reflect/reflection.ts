/** What `reflect` gives. It is plain data, which survives `JSON.stringify`. Sizes and offsets are in bytes. */
import type { Stage, StageIo } from "@nanoshade/ir";

/** A type, and its memory layout. */
export interface TypeInfo {
  /** As WGSL spells it. For a structure, look this up in `structs`. */
  readonly name: string;
  readonly kind: "scalar" | "vector" | "matrix" | "array" | "struct" | "atomic" | "buffer" | "texture" | "sampler";
  /** With one element in an array whose length is not known. */
  readonly size: number;
  readonly align: number;
  /** A component, a column or an element. */
  readonly element?: TypeInfo;
  /** Left out for an array whose length is not known. */
  readonly count?: number;
  readonly stride?: number;
}

/** The memory layout of a structure. */
export interface StructInfo {
  readonly name: string;
  readonly size: number;
  readonly align: number;
  readonly members: { readonly name: string; readonly offset: number; readonly type: TypeInfo }[];
}

/** An input or an output of a stage. The members of a structure are listed one by one. */
export interface StageVariable extends StageIo {
  readonly name: string;
  readonly type: TypeInfo;
}

type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** WebGPU's `GPUBindGroupLayoutEntry`. */
export interface LayoutEntry {
  readonly binding: number;
  /** `GPUShaderStage` bits. */
  readonly visibility: number;
  readonly buffer?: { readonly type: "uniform" | "storage" | "read-only-storage"; readonly minBindingSize: number };
  readonly sampler?: { readonly type: "filtering" | "non-filtering" | "comparison" };
  readonly texture?: {
    readonly sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    readonly viewDimension: ViewDimension;
    readonly multisampled: boolean;
  };
  readonly storageTexture?: {
    readonly access: "write-only" | "read-only" | "read-write";
    readonly format: TexelFormat;
    readonly viewDimension: ViewDimension;
  };
  readonly externalTexture?: Record<string, never>;
}

type Encoding = `${8 | 16}${"unorm" | "snorm"}` | `${8 | 16 | 32}${"uint" | "sint"}` | `${16 | 32}float`;
export type TexelFormat =
  `${"r" | "rg" | "rgba"}${Encoding}` | "bgra8unorm" | "rgb10a2unorm" | "rgb10a2uint" | "rg11b10ufloat";

/** A buffer, a texture or a sampler, with the layout entry that suits it. */
export interface ResourceInfo {
  readonly name: string;
  readonly group: number;
  readonly binding: number;
  readonly type: TypeInfo;
  readonly layout: LayoutEntry;
}

/** One override, and how to set it. */
export interface OverrideInfo {
  readonly name: string;
  /** Its key in `constants`: its `@id` if it has one, and otherwise its name. */
  readonly key: string;
  readonly type: string;
  /** It has no default. */
  readonly required: boolean;
  /** Its supplied value or its default, unless that depends on a required override. */
  readonly value?: number;
}

/** One entry point: its interface, and all that its pipeline layout needs. */
export interface EntryPointInfo {
  readonly name: string;
  readonly stage: Stage;
  /** For a compute shader. A size is `null` if it depends on a required override, or if overrides make it less than 1. */
  readonly workgroupSize?: (number | null)[];
  readonly inputs: StageVariable[];
  readonly outputs: StageVariable[];
  /** What it uses, directly or through the functions that it calls. */
  readonly resources: ResourceInfo[];
  /** The `entries` of a bind group layout for each group, from 0 up to the last that it uses. */
  readonly bindGroups: LayoutEntry[][];
  /** The `immediateSize` of its pipeline layout. */
  readonly immediateSize: number;
  /** The keys of the overrides that it uses. */
  readonly overrides: string[];
}

/** All that a host needs to know in order to use a shader. */
export interface Reflection {
  readonly entryPoints: EntryPointInfo[];
  /** Every resource that is declared, with a layout that suits all the entry points that use it. */
  readonly resources: ResourceInfo[];
  readonly structs: StructInfo[];
  readonly overrides: OverrideInfo[];
}
