import type { Version } from "./syntax.ts";

const WEBGL_1 = [
  "GL_OES_standard_derivatives",
  "GL_EXT_shader_texture_lod",
  "GL_EXT_frag_depth",
  "GL_EXT_draw_buffers",
];

const WEBGL_2 = [
  "GL_ANGLE_clip_cull_distance",
  "GL_EXT_blend_func_extended",
  "GL_EXT_conservative_depth",
  "GL_OES_sample_variables",
];

const ES_310 = [
  "GL_EXT_blend_func_extended",
  "GL_EXT_clip_cull_distance",
  "GL_EXT_conservative_depth",
  "GL_EXT_shader_io_blocks",
  "GL_EXT_shader_non_constant_global_initializers",
  "GL_OES_sample_variables",
  "GL_OES_shader_io_blocks",
];

const SUBGROUPS = ["basic", "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "clustered", "quad"];

const VULKAN = [
  "GL_ARB_shader_draw_parameters",
  "GL_EXT_scalar_block_layout",
  "GL_KHR_vulkan_glsl",
  "GL_ARB_separate_shader_objects",
  "GL_ARB_shading_language_420pack",
  "GL_EXT_control_flow_attributes",
  "GL_EXT_debug_printf",
  "GL_EXT_samplerless_texture_functions",
  "GL_GOOGLE_include_directive",
  "GL_GOOGLE_cpp_style_line_directive",
];

/** The extensions that a version can switch on. Each is a macro too, so a shader that asks first does without any other. */
export function extensionsOf(version: Version): readonly string[] {
  if (version <= 300) return version === 100 ? WEBGL_1 : WEBGL_2;
  return [...(version === 310 ? ES_310 : VULKAN), ...SUBGROUPS.map((name) => `GL_KHR_shader_subgroup_${name}`)];
}
