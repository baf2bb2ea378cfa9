/** Shaders whose meaning is easily lost in translation. Each must give the same words down every route. */

import { assemble } from "@nanoshade/spirv-format";
import { expect, test } from "vitest";
import { computing } from "../../../test/support/interpreters.ts";
import { check } from "./check.ts";
import { compile } from "./compile.ts";
import { run } from "./run.ts";

function wordsFrom(shader, constants) {
  const data = new Uint32Array(2);
  run(shader, { constants, bindings: [{ group: 0, binding: 0, data }] });
  return [...data];
}

function expectEverywhere(source, expected, constants) {
  expect(wordsFrom(source, constants)).toEqual(expected);
  for (const optimize of [false, true]) {
    const spirv = compile(source, { to: "spirv", optimize }).output;
    const texts = [source, spirv].flatMap((shader) =>
      [false, true].map((minify) => compile(shader, { to: "wgsl", optimize, minify }).output),
    );
    for (const shader of [spirv, ...texts]) expect(wordsFrom(shader, constants)).toEqual(expected);
  }
}

test.each([
  ["out[0] = vec2u(v)[f()];", 1],
  ["let copy = v; out[0] = copy[f()];", 1],
  ["let copy = v.yx; out[0] = copy[f()];", 2],
  ["out[0] = vec2u(v).yx[f()];", 2],
  ["out[0] = v[f()];", 7],
  ["out[0] = v.yx[f()];", 8],
])("an index that writes comes after a value is read, and before memory is: %s", (body, expected) => {
  const declarations = "var<private> v = vec2u(1, 2); fn f() -> u32 { v = vec2(7, 8); return 0; }";
  expectEverywhere(computing(body, declarations), [expected, 0]);
});

const bitsOf = (float) => new Uint32Array(Float32Array.of(float).buffer)[0];

test.each([
  ["modf(1000.1)", "whole", [0.1, 1000]],
  ["modf(16777217.5)", "whole", [0.5, 16777216]],
  ["modf(0.99999999999)", "whole", [1, 0]],
  ["modf(134217728.99999997)", "whole", [1, 2 ** 27]],
  ["modf(4503599627370495.5)", "whole", [0.5, 2 ** 52]],
  ["frexp(0.99999999999)", "exp", [1, 0]],
  ["frexp(0x1p900)", "exp", [0.5, 901]],
])("the parts of the abstract %s are made concrete one by one", (call, member, parts) => {
  const body = `var r = ${call}; out[0] = bitcast<u32>(r.fract); out[1] = bitcast<u32>(f32(r.${member}));`;
  expectEverywhere(computing(body), parts.map(bitsOf));
});

test("a variable can hold the result of an exchange across the trips of a loop", () => {
  const body = `var r = atomicCompareExchangeWeak(&w, 1, 2);
    for (var k = 0u; k < i + 2; k++) { r = atomicCompareExchangeWeak(&w, 0, 2); if r.exchanged { break; } }
    out[0] = u32(r.exchanged); out[1] = atomicLoad(&w);`;
  expectEverywhere(computing(body, "var<workgroup> w: atomic<u32>;"), [1, 2]);
});

test.each(["u32(x * x)", "u32(x + x)", "u32(-x - x)", "u32(x / 1e-20)", "pack2x16float(vec2(x))"])(
  "%s, which is not reached, does not keep a pipeline from being made",
  (expression) => {
    const declarations = `@id(0) override d = 1.0; fn f(x: f32) -> u32 { if x > 1 { return 5; } return ${expression}; }`;
    expectEverywhere(computing("out[0] = f(d);", declarations), [5, 0], { 0: 3e38 });
  },
);

test("nor does the least integer over -1", () => {
  const declarations = "@id(0) override d = 1; fn f(x: i32) -> u32 { return u32(x / -1); }";
  expectEverywhere(computing("out[0] = f(d);", declarations), [2 ** 31, 0], { 0: -(2 ** 31) });
});

test.each([
  ["a != 0 && 10 / a > 1", 0, 0],
  ["a != 0 && 10 / a > 1", 2, 1],
  ["a == 0 || (a < 9 && 10 % a == 1)", 0, 1],
  ["a == 0 || (a < 9 && 10 % a == 1)", 3, 1],
  ["a < 32 && (8u >> a) == 2", 40, 0],
  ["a < 32 && (8u >> a) == 2", 2, 1],
])("SPIR-V's %s is defined where an override is %i", (condition, a, expected) => {
  const declarations = `@id(0) override a = 1u; override b = ${condition};`;
  const { output } = compile(computing("out[0] = u32(b);", declarations), { to: "spirv" });
  expect(wordsFrom(output, { 0: a })).toEqual([expected, 0]);
});

test("a subgroup operation stays in a loop that is left only by returning", () => {
  const body = "var k = 0u; loop { if k == i { out[i] = subgroupAdd(1u); return; } k++; }";
  expectEverywhere(computing(body, "enable subgroups; diagnostic(off, subgroup_uniformity);", 2), [1, 1]);
});

test.each(["@builtin(sample_index)", "@interpolate(perspective, sample)"])(
  "an input with %s stays though it is not read, since it asks for a run per sample",
  (attribute) => {
    const parameter = attribute.includes("builtin") ? `${attribute} s: u32` : `@location(0) ${attribute} s: f32`;
    const spirv = compile(`@fragment fn main(${parameter}) {}`, { to: "spirv", optimize: true }).output;
    expect(compile(spirv, { to: "wgsl" }).output).toContain(attribute);
  },
);

test.each([
  ["OpDecorate %in Sample", "%float"],
  ["OpDecorate %block Block\nOpMemberDecorate %block 0 Sample", "%block"],
])("so does a flat one, with %s", (decorations, type) => {
  const spirv = assemble(`OpCapability Shader\nOpCapability SampleRateShading\nOpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %in\nOpExecutionMode %main OriginUpperLeft
    OpDecorate %in Location 0\nOpDecorate %in Flat\n${decorations}
    %void = OpTypeVoid\n%fn = OpTypeFunction %void\n%float = OpTypeFloat 32\n%block = OpTypeStruct %float
    %pointer = OpTypePointer Input ${type}\n%in = OpVariable %pointer Input
    %main = OpFunction %void None %fn\n%entry = OpLabel\nOpReturn\nOpFunctionEnd`);
  const { output } = compile(spirv, { to: "wgsl" });
  expect(output).toContain("@builtin(sample_index)");
  expect(check(output)).toEqual([]);
});
