import { bool, f32, u32, vectorOf } from "./types/numeric.ts";
import type { Type } from "./types/type.ts";

/** The kinds of entry point. */
export type Stage = "vertex" | "fragment" | "compute";

/** The stages, in the order of a pipeline. */
export const STAGES: readonly Stage[] = ["vertex", "fragment", "compute"];

export const INTERFACE_PARTS = [
  "entry-points",
  "workgroup-size",
  "inputs",
  "outputs",
  "io-types",
  "bindings",
  "overrides",
] as const;

/** A part of what a host can see of a shader without running it. `io-types` is only the types of inputs and outputs. */
export type InterfacePart = (typeof INTERFACE_PARTS)[number];

export const ENABLE_EXTENSIONS = [
  "f16",
  "clip_distances",
  "dual_source_blending",
  "subgroups",
  "subgroup_size_control",
  "primitive_index",
] as const;

export type Extension = (typeof ENABLE_EXTENSIONS)[number];

export type ForeignValueName = "point_size" | "cull_distances" | "base_vertex" | "base_instance";

/** How a value enters or leaves a shader stage: it has either a `builtin` or a `location`. */
export interface StageIo {
  readonly builtin?: BuiltinValueName;
  readonly depthMode?: "less" | "greater";
  readonly invariant?: boolean;
  readonly location?: number;
  readonly blendSource?: number;
  readonly interpolation?: "perspective" | "linear" | "flat";
  readonly sampling?: "center" | "centroid" | "sample" | "first" | "either";
  /** The rest is what only an input or output variable can say. This names a built-in value outside the core set. */
  readonly foreign?: ForeignValueName;
  /** The first component that it takes of its location. */
  readonly component?: number;
  /** For a structure, what each member adds. One with no location follows the member before it. */
  readonly members?: readonly StageIo[];
}

/**
 * Gives every field a place, so that all that are made here have one shape at run time, which keeps reading them fast.
 */
export function stageIo(fields: StageIo): StageIo {
  const { builtin, depthMode, invariant, location, blendSource, interpolation, sampling, foreign, component, members } =
    fields;
  return { builtin, depthMode, invariant, location, blendSource, interpolation, sampling, foreign, component, members };
}

/** Whether an input makes a fragment shader run once for each sample, which it does even if it is never read. */
export const isPerSample = (io: StageIo | undefined): boolean =>
  io?.builtin === "sample_index" || io?.sampling === "sample" || !!io?.members?.some(isPerSample);

/** Whether a variable starts within a location. It then adds to that location's width, even if it is never used. */
export const sharesLocation = (io: StageIo | undefined): boolean =>
  !!io?.component || !!io?.members?.some(sharesLocation);

export interface BuiltinValue {
  /** For `clip_distances`, the type of an element. */
  readonly type: Type;
  readonly inputOf: readonly Stage[];
  readonly outputOf: readonly Stage[];
  readonly extension?: Extension;
  /** The invocations of a compute shader that all see the same value. */
  readonly uniformIn?: "workgroup" | "subgroup";
}

const input = (type: Type, stages: Stage | Stage[], more?: Partial<BuiltinValue>): BuiltinValue => ({
  type,
  inputOf: [stages].flat(),
  outputOf: [],
  ...more,
});
const output = (type: Type, stage: Stage, more?: Partial<BuiltinValue>): BuiltinValue =>
  input(type, [], { outputOf: [stage], ...more });

const vec3u = vectorOf(u32, 3);

/** What `@builtin` can name. */
export const BUILTIN_VALUES = {
  vertex_index: input(u32, "vertex"),
  instance_index: input(u32, "vertex"),
  clip_distances: output(f32, "vertex", { extension: "clip_distances" }),
  position: input(vectorOf(f32, 4), "fragment", { outputOf: ["vertex"] }),
  front_facing: input(bool, "fragment"),
  frag_depth: output(f32, "fragment"),
  primitive_index: input(u32, "fragment", { extension: "primitive_index" }),
  sample_index: input(u32, "fragment"),
  sample_mask: input(u32, "fragment", { outputOf: ["fragment"] }),
  local_invocation_id: input(vec3u, "compute"),
  local_invocation_index: input(u32, "compute"),
  global_invocation_id: input(vec3u, "compute"),
  global_invocation_index: input(u32, "compute"),
  workgroup_id: input(vec3u, "compute", { uniformIn: "workgroup" }),
  workgroup_index: input(u32, "compute"),
  num_workgroups: input(vec3u, "compute", { uniformIn: "workgroup" }),
  subgroup_invocation_id: input(u32, ["compute", "fragment"], { extension: "subgroups" }),
  subgroup_size: input(u32, ["compute", "fragment"], { extension: "subgroups", uniformIn: "workgroup" }),
  subgroup_id: input(u32, "compute", { extension: "subgroups", uniformIn: "subgroup" }),
  num_subgroups: input(u32, "compute", { extension: "subgroups", uniformIn: "workgroup" }),
};

/** What `@builtin` can name, such as `position`. */
export type BuiltinValueName = keyof typeof BUILTIN_VALUES;

/** What is wrong with a known argument of `@workgroup_size` or `@subgroup_size`, if anything is. */
export function brokenSize(attribute: string, size: number): string | undefined {
  if (size < 1) return `'@${attribute}' must be at least 1, but is ${size}`;
  const isValid = attribute !== "subgroup_size" || Number.isInteger(Math.log2(size));
  return isValid ? undefined : `'@${attribute}' must be a power of two, but is ${size}`;
}
