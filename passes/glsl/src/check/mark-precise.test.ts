import { compile } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { disassemble } from "nanoshade/spirv";
import { expect, test } from "vitest";

const shader = (functions, body) => `#version 450
  layout(binding = 0) uniform Given { float a, b, c; }; layout(binding = 1) buffer Made { float first, second; }; ${functions} void main() { ${body} }`;

const marks = (source) =>
  disassemble(compile(source, { from: glsl, to: "spirv", stage: "compute" }).output).match(/NoContraction/g)?.length;

test("marks the arithmetic that reaches a precise variable, and no other", () => {
  expect(marks(shader("", "float t = a * b; precise float exact = t + c; first = exact; second = a * c;"))).toBe(2);
});

test("follows values through parameters, outputs and results", () => {
  const functions = "float twice(float x) { return x + x; } void square(float x, out float y) { y = x * x; }";
  expect(
    marks(shader(functions, "precise float exact; square(twice(a - b), exact); first = exact; second = a * c;")),
  ).toBe(3);
});

test("WGSL refuses it, unless that is relaxed", () => {
  const source = shader("", "precise float exact = a * b + c; first = exact;");
  expect(() => compile(source, { from: glsl, to: "wgsl", stage: "compute" })).toThrow(/relax/);
  expect(compile(source, { from: glsl, to: "wgsl", stage: "compute", relax: true }).relaxed).toHaveLength(1);
});
