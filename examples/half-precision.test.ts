import { definePass, pipeline } from "nanoshade";
import { f16, rewrite, wgslLanguage } from "nanoshade/ir";
import { checkPass, listedPrograms } from "nanoshade/testing";
import { expect, test } from "vitest";
import halfPrecision from "./half-precision.ts";
import { withBug } from "./with-bug.ts";

const SHADING = `
  struct Light { direction: vec3f, color: vec3f, ambient: f32 }
  @group(0) @binding(0) var<uniform> light: Light;
  @fragment fn main(@location(0) normal: vec3f, @location(1) albedo: vec3f) -> @location(0) vec4f {
    let diffuse = saturate(dot(normal, light.direction));
    return vec4(albedo * (light.color * diffuse + light.ambient), 1);
  }`;

/** Inputs between 0 and 2, as colours are. At the ends of its range an f16 loses everything, which says little. */
const shading = { programs: { ...listedPrograms(wgslLanguage, [SHADING]), palettes: ["mild"] }, runs: 10, shrinks: 0 };

/** An f16 has 13 bits fewer than an f32, in whose units the report counts. */
const HALF_ULP = 2 ** 13;

test("shading is off by a few units in the last place of an f16, which is more than WGSL allows an f32", () => {
  const { accuracy } = checkPass(halfPrecision, { ...shading, standard: "f16" });
  expect(accuracy.worstUlps / HALF_ULP).toBeGreaterThan(0.5);
  expect(accuracy.worstUlps / HALF_ULP).toBeLessThan(4);
  expect(() => checkPass(halfPrecision, { ...shading, standard: "wgsl" })).toThrow("WGSL allows an error of");
});

test("any shader stays within what f16 explains", () => {
  checkPass(halfPrecision, { standard: "f16", effort: 0.02 });
});

test("an error of 3 in 100 is more than f16 explains", () => {
  const dim = definePass({
    name: "dim",
    run: rewrite({ builtin: (node, b) => (node.type === f16 ? b.op("*", node, 0.97) : undefined) }),
  });
  expect(() => checkPass(pipeline(halfPrecision, dim), { ...shading, standard: "f16" })).toThrow("pass 'dim' changes");
});

test("the check catches it if a float's bits are overlooked", async () => {
  const wrong = await withBug("half-precision.ts", 'node.kind === "bitcast"', "false");
  expect(() => checkPass(wrong.default, { standard: "f16", shrinks: 0 })).toThrow("changes what a program does");
});
