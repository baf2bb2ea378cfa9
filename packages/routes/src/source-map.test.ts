import { compile } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { withSourceMap } from "nanoshade/sourcemap";
import { spirv } from "nanoshade/spirv";
import { wesl } from "nanoshade/wesl";
import { wgsl } from "nanoshade/wgsl";
import { expect, test } from "vitest";
import { placeIn } from "../../../test/support/source-maps.ts";

const MAIN = `enable f16;
@group(0) @binding(0) var<storage, read> input: Data;
struct Data { value: f32, }
@fragment fn main() -> @location(0) vec4f {
  var x = input.value + 101;
  switch i32(x) { case 1: { x = 102; } default: { x = lib::é::f(x); } }
  if x > 103 { x *= 104; }
  else if (x < 105) | (x > 0) { x /= 106; }
  return vec4f(x, 107, 0, 1);
}`;
const LIBRARY = "\uFEFFfn f(x: f32) -> f32 {\r\n\r\n    return x * 108;\r\n}";

const PLACES = {
  101: "main:5:2",
  102: "main:6:28",
  103: "main:7:2",
  104: "main:7:15",
  105: "main:8:7",
  106: "main:8:32",
  107: "main:9:2",
  108: "lib::é:3:4",
};

test.each([
  ["WGSL", wgsl, {}],
  ["minified WGSL", wgsl, { minify: true }],
  ["minified WGSL that keeps names", wgsl, { minify: true, keepNames: true }],
  ["GLSL", glsl, { glslVersion: "450" }],
])("each statement of %s leads to where it was written", (_, to, more) => {
  const source = [{ file: "main", text: MAIN }];
  const options = { from: wesl, modules: () => LIBRARY, ...more };
  const { output, sourceMap } = compile(source, { ...options, to: withSourceMap(to) });
  expect(output).toBe(compile(source, { ...options, to }).output);
  const places = Object.keys(PLACES).map((number) => [number, placeIn(sourceMap, output, number)]);
  expect(Object.fromEntries(places)).toEqual(PLACES);
  expect(placeIn(sourceMap, output, to === wgsl ? "struct" : "#version")).toBeUndefined();
  expect(sourceMap.sourcesContent[sourceMap.sources.indexOf("lib::é")]).toBe(LIBRARY);
});

test("a text with no name is called 'shader', and optimized code keeps its lines", () => {
  const source = "fn f(x: f32) -> f32 {\n  let unused = x;\n  return x * 77;\n}";
  const { output, sourceMap } = compile(source, { to: withSourceMap(wgsl), optimize: true });
  expect(placeIn(sourceMap, output, "77")).toMatch(/^shader:3:/);
});

test("only text can have one", () => {
  expect(() => withSourceMap("wgsl")).toThrow("needs a language that can be written");
  expect(() => compile("", { to: withSourceMap(spirv) })).toThrow("SPIR-V cannot have a source map");
});
