import { compile } from "nanoshade";
import { expect, test } from "vitest";

const IN_PLACE = `@group(0) @binding(0) var image: texture_storage_2d<rgba16float, read_write>;
  @compute @workgroup_size(1) fn main() { textureStore(image, vec2(0), textureLoad(image, vec2(0)) * 0.5); }`;
const HALVES = "enable f16; @fragment fn main(@location(0) tint: vec4h) -> @location(0) vec4h { return tint * 0.5h; }";

const onEveryRoute = (source, options) =>
  [source, compile(source, { to: "spirv" }).output].flatMap((shader) =>
    [false, true].map((optimize) => compile(shader, { ...options, optimize }).requires),
  );

test.each([false, true])("WGSL output lists what it needs, with minify: %s", (minify) => {
  for (const requires of onEveryRoute(IN_PLACE, { to: "wgsl", minify })) {
    expect(requires).toEqual({
      features: ["texture-formats-tier2"],
      languageFeatures: ["readonly_and_readwrite_storage_textures"],
    });
  }
});

test("SPIR-V output lists what it needs", () => {
  for (const requires of onEveryRoute(HALVES, { to: "spirv" }))
    expect(requires).toEqual({ features: ["shaderFloat16"], capabilities: ["Float16", "Shader"], extensions: [] });
});

test("only the chosen entry point counts", () => {
  const source = `${HALVES} @compute @workgroup_size(1) fn other() {}`;
  for (const to of ["wgsl", "spirv"])
    expect(compile(source, { to, entryPoint: "other" }).requires.features).toEqual([]);
});

test("the requirements survive copying and JSON", () => {
  for (const copy of [(result) => ({ ...result }), structuredClone, (result) => JSON.parse(JSON.stringify(result))])
    expect(copy(compile(HALVES, { to: "wgsl" })).requires.features).toEqual(["shader-f16"]);
});

test("the requirements can be read after the output is given away", () => {
  const result = compile(HALVES, { to: "spirv" });
  structuredClone(result.output, { transfer: [result.output.buffer] });
  expect(result.requires.features).toEqual(["shaderFloat16"]);
});
