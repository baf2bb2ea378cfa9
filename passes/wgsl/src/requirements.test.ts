import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { webGpuRequirements } from "./requirements.ts";

const compute = (parameters, body = "") => `@compute @workgroup_size(1) fn main(${parameters}) { ${body} }`;
const texture = (format, access) => `@group(0) @binding(0) var t: texture_storage_2d<${format}, ${access}>;`;
const using = (format, access) =>
  `${texture(format, access)} fn f() { _ = textureDimensions(t); } ${compute("", "f();")}`;

const READ_WRITE = "readonly_and_readwrite_storage_textures";

test.each([
  [compute(""), [], []],
  ["enable subgroups, f16, clip_distances;", ["clip-distances", "shader-f16", "subgroups"], []],
  ["enable primitive_index, dual_source_blending;", ["dual-source-blending", "primitive-index"], []],
  [using("rgba16float", "write"), [], []],
  [using("rg32float", "read"), [], [READ_WRITE]],
  [using("r32uint", "read_write"), [], [READ_WRITE]],
  [using("bgra8unorm", "write"), ["bgra8unorm-storage"], []],
  [using("rgba16unorm", "write"), ["texture-formats-tier1"], ["texture_formats_tier1"]],
  [using("rgba16float", "read_write"), ["texture-formats-tier2"], [READ_WRITE]],
  [using("r8uint", "read_write"), ["texture-formats-tier2"], [READ_WRITE, "texture_formats_tier1"]],
  [texture("r8unorm", "write") + compute(""), [], ["texture_formats_tier1"]],
  ["@group(0) @binding(0) var<uniform> u: array<f32, 2>;", [], ["uniform_buffer_standard_layout"]],
  [
    "var<immediate> x: u32; fn f(p: ptr<workgroup, u32>) { _ = dot4U8Packed(x, *p); }",
    [],
    ["immediate_address_space", "packed_4x8_integer_dot_product", "unrestricted_pointer_parameters"],
  ],
  [
    `enable subgroups; ${compute("@builtin(subgroup_id) n: u32", "_ = subgroupAdd(n);")}`,
    ["subgroups"],
    ["subgroup_id"],
  ],
  [
    `enable subgroups; ${compute("@builtin(subgroup_id) n: u32", "if n == 0 { _ = subgroupAdd(1); }")}`,
    ["subgroups"],
    ["subgroup_id", "subgroup_uniformity"],
  ],
])("%s", (source, features, languageFeatures) => {
  expect(webGpuRequirements(source)).toEqual({ features, languageFeatures });
});

test("what only the input needed is not listed for the output", () => {
  const source = "enable f16; fn f(p: ptr<function, vec2u>) { p.x = 1; }";
  expect(webGpuRequirements(source)).toEqual({
    features: ["shader-f16"],
    languageFeatures: ["pointer_composite_access"],
  });
  expect(webGpuRequirements(compile(source, { to: "wgsl" }).output)).toEqual({ features: [], languageFeatures: [] });
});
