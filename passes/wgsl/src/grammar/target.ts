import type { Extension } from "@nanoshade/ir";

/** What WebGPU lists in `navigator.gpu.wgslLanguageFeatures`. A shader uses them without asking. */
export const LANGUAGE_FEATURES = [
  "readonly_and_readwrite_storage_textures",
  "packed_4x8_integer_dot_product",
  "unrestricted_pointer_parameters",
  "pointer_composite_access",
  "uniform_buffer_standard_layout",
  "subgroup_id",
  "subgroup_uniformity",
  "texture_and_sampler_let",
  "texture_formats_tier1",
  "linear_indexing",
  "immediate_address_space",
  "fragment_depth",
  "buffer_view",
  "swizzle_assignment",
] as const;

export type LanguageFeature = (typeof LANGUAGE_FEATURES)[number];

/** What the browser that a shader is meant for supports. Each set is everything, unless it is given. */
export interface Target {
  /** The language extensions, as in `navigator.gpu.wgslLanguageFeatures`. Names that are not known are ignored. */
  readonly languageFeatures?: ReadonlySet<string> | readonly (LanguageFeature | (string & {}))[];
  /** What `enable` may name. The names in `device.features`, such as "shader-f16", are understood too. */
  readonly extensions?: ReadonlySet<string> | readonly (Extension | (string & {}))[];
}

export interface TargetOption {
  /** Reject what this target does not support. Without it, every extension is available. */
  readonly target?: Target;
}
