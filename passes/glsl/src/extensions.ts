import type { Version } from "./syntax.ts";

const WEBGL_1 = [
  "GL_OES_standard_derivatives",
  "GL_EXT_shader_texture_lod",
  "GL_EXT_frag_depth",
  "GL_EXT_draw_buffers",
];

const VULKAN = [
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
export const extensionsOf = (version: Version): readonly string[] =>
  version === 100 ? WEBGL_1 : version >= 450 ? VULKAN : [];
