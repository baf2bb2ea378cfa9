import { compile } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { ONE_ENTRY_POINT, toVulkanGlsl } from "../support/glsl-output.ts";
import { compileGlsl, glslangAccepts } from "../support/glslang.ts";

const compiled = (text, stage) => compileGlsl(text, stage.slice(0, 4), ["--target-env", "vulkan1.1"]);

test("Vulkan's GLSL, compiled by glslang, computes what the WGSL does", () => {
  expect(checkPass(toVulkanGlsl(compiled), { ...ONE_ENTRY_POINT, runs: 60 }).agreed).toBeGreaterThan(60);
}, 300_000);

test("a structure may be called by a word of a layout", () => {
  const source = "struct location { x: f32 } @fragment fn main() -> @location(0) f32 { var a: location; return a.x; }";
  const { output } = compile(source, { to: glsl });
  expect(glslangAccepts([{ source: output, stage: "frag" }])).toEqual([true]);
});
