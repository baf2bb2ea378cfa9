import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { glsl } from "../../language.ts";

const bound = (declaration, body) => `@group(0) @binding(0) ${declaration};\n@fragment fn main() { ${body} }`;

test.each([
  ["1:32", "a compute shader", "@compute @workgroup_size(1) fn main() {}"],
  ["2:27", "the storage buffer 'b'", bound("var<storage> b: u32", "_ = b;")],
  ["2:27", "the storage texture 't'", bound("var t: texture_storage_2d<r32uint, read>", "_ = t;")],
  ["2:27", "the multisampled texture 't'", bound("var t: texture_multisampled_2d<f32>", "_ = t;")],
  ["2:27", "the array of cube textures 't'", bound("var t: texture_cube_array<f32>", "_ = t;")],
  ["2:27", "the builtin 'textureNumLevels'", bound("var t: texture_2d<f32>", "_ = textureNumLevels(t);")],
  ["1:35", "the type f16", "enable f16; @fragment fn main() { var x: f16; }"],
  ["1:45", "the builtin 'subgroupAdd'", "enable subgroups; @fragment fn main() { _ = subgroupAdd(1); }"],
  ["1:42", "the built-in value 'sample_index'", "@fragment fn main(@builtin(sample_index) i: u32) {}"],
  ["1:53", "linear interpolation", "@fragment fn main(@location(0) @interpolate(linear) x: f32) {}"],
])("refuses at %s %s, which Vulkan has", (place, feature, source) => {
  expect(() => compile(source, { to: glsl })).toThrow(`${place}: GLSL cannot express ${feature} for WebGL 2`);
  expect(compile(source, { to: glsl, glslVersion: "450" }).output).toContain("#version 450");
});

test("warns that a derivative may not be fine", () => {
  const { diagnostics } = compile("@fragment fn main(@location(0) x: f32) { _ = dpdxFine(x); }", { to: glsl });
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "fine-derivative", column: 46 }]);
});
