import { spirvLanguage } from "@nanoshade/spirv-format";
import { checkPass, Random } from "@nanoshade/testing";
import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { upTo } from "../../../test/support/legalize.ts";
import { recoverOverrideDefaults } from "./recover-override-defaults.ts";

const DEFAULTS = {
  i32: ["10 / a", "a * 3 - 1", "select(1, a, f > 2)", "array(4, 5, 6)[a & 1]", "i32(f)", "bitcast<i32>(f) & 7"],
  f32: ["f * 2 + 1", "f32(12 / a)", "max(f, 0.5)", "vec2(f, 3).y * f"],
  bool: ["a > 1", "a != 0 && 8 / a > 2", "f < 3 || a == 2"],
};

function generate(seed) {
  const random = new Random(seed);
  const types = [0, 1, 2].map(() => random.pick(Object.keys(DEFAULTS)));
  const source = `
    @group(0) @binding(0) var<storage, read_write> out: array<f32, 4>;
    override a = 2;
    override f = 1.5;
    ${types.map((type, i) => `override o${i}: ${type} = ${random.pick(DEFAULTS[type])};`).join("\n")}
    override last = f32(o0) + f32(o2);
    @compute @workgroup_size(1) fn main() { out = array(f32(o0), f32(o1), f32(o2), last); }`;
  return { program: compile(source, { to: "spirv", optimize: random.chance(0.5) }).output, shrink: () => [] };
}

test("each override of a WGSL shader is one override again, whether the host sets it or not", () => {
  const programs = { language: spirvLanguage, palettes: ["mild"], generate };
  checkPass(upTo(recoverOverrideDefaults), { programs, runs: 30, inputs: 3 });
  for (let seed = 0; seed < 30; seed++)
    expect(compile(generate(seed).program, { to: "wgsl" }).overrides).toHaveLength(6);
});
