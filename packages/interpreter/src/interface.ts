/** What an entry point needs from a job, and what it gives back, described alike for every language. */
import type { Stage } from "@nanoshade/ir";
import type { Slot } from "./job.ts";
import type { Layout, ScalarName } from "./layout.ts";

interface NamedSlot extends Slot {
  /** Empty if a SPIR-V module does not name it. */
  readonly name: string;
}

export interface BufferResource extends NamedSlot {
  readonly kind: "buffer";
  readonly space: "uniform" | "storage";
  readonly writable: boolean;
  readonly layout: Layout;
  /** In bytes, with one element of a runtime-sized array. */
  readonly minimumSize: number;
  /** The bytes that each further element takes, or 0 if there is no runtime-sized array. */
  readonly stride: number;
}

export interface TextureResource extends NamedSlot {
  readonly kind: "texture";
  readonly dimension: "1d" | "2d" | "3d" | "cube";
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  readonly depth: boolean;
  /** A storage texture has one level. */
  readonly storage: boolean;
  readonly writable: boolean;
  readonly scalar: "f32" | "i32" | "u32";
  /** As WebGPU names it, if the shader gives one. */
  readonly format: string | undefined;
}

export interface SamplerResource extends NamedSlot {
  readonly kind: "sampler";
  /** SPIR-V does not say. A sampler's `compare` is ignored where nothing is compared, and is "less" if left out. */
  readonly comparison: boolean | undefined;
}

/** A buffer, a texture or a sampler that an entry point needs. */
export type Resource = BufferResource | TextureResource | SamplerResource;

export interface StageVariable {
  /** Its key in `StageInputs` or `StageOutputs`. */
  readonly key: string;
  readonly name: string;
  readonly scalar: ScalarName;
  readonly count: number;
  /** Its first component within the location, which only SPIR-V can make other than 0. */
  readonly component: number;
  /** An input that is the same for all fragments of a primitive. */
  readonly flat: boolean;
}

export interface OverrideDescription {
  /** Its key in `constants`: the id if it has one, and otherwise the name. */
  readonly key: string;
  readonly name: string;
  readonly scalar: ScalarName;
  readonly required: boolean;
}

/** Lists only what the entry point uses, directly or through calls. */
export interface Interface {
  readonly name: string;
  readonly stage: Stage;
  /** What `@subgroup_size` asks for. SPIR-V cannot say this, so a job for it must. */
  readonly subgroupSize: number | undefined;
  readonly resources: readonly Resource[];
  readonly immediates: Layout | undefined;
  /** Those that a job gives. The builtins of compute shaders and of subgroups are worked out, and are not listed. */
  readonly inputs: readonly StageVariable[];
  readonly outputs: readonly StageVariable[];
  readonly overrides: readonly OverrideDescription[];
}
