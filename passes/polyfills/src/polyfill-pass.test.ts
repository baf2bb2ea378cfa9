import { pipeline, run, wgslToWgsl } from "nanoshade";
import { deferEarlyFailures, guardDivision } from "nanoshade/passes";
import { expect, test } from "vitest";
import { lackedBuiltins, polyfillPass } from "./index.ts";

const lacking = (lacks) => lackedBuiltins({ name: "lacked", description: "a builtin that is lacked", lacks });
const SOURCE = `
  @group(0) @binding(0) var<storage, read_write> data: array<f32>;
  fn next() -> f32 { data[0] += 1; return data[0]; }
  @compute @workgroup_size(1) fn main() {
    let v = vec2f(next() % 2.5, -7.5) % vec2f(2, 2);
    let w = vec2f(data[1], -9) % next();
    data[2] = dot(v, w) + saturate(next());
    data[3] = f32(i32(data[0] * -5) % i32(data[1]));
  }`;
const resultOf = (shader) => {
  const data = new Float32Array([3, 11, 0, 0]);
  run(shader, { workgroups: [1, 1, 1], bindings: [{ group: 0, binding: 0, data }] });
  return [...data];
};

test.each(["inline", "functions"])("spells out what a new target lacks, and no more: %s", (placement) => {
  const pass = polyfillPass({ name: "fill", removes: lacking({ "%": true, dot: true }), placement });
  const { output } = wgslToWgsl
    .insertBefore("emit-wgsl", guardDivision)
    .insertBefore("emit-wgsl", pipeline(pass, deferEarlyFailures))
    .run(SOURCE, { verify: true });
  expect(output).not.toMatch(/%|\bdot\(/);
  expect(output).toContain("saturate(");
  expect(resultOf(output)).toEqual(resultOf(SOURCE));
  expect(resultOf(SOURCE)[3]).toBe(-8);
});

test("a builtin that has no polyfill is refused", () => {
  expect(() => polyfillPass({ name: "fill", removes: lacking({ sin: true }) })).toThrow("no polyfill 'sin'");
  expect(() => lacking({ saturat: true })).toThrow("there is no builtin 'saturat'");
});

test("an initializer is spelled out without a statement", () => {
  const pass = polyfillPass({ name: "fill", removes: lacking({ dot: true }), placement: "functions" });
  const source = "override a = 2; override b = dot(vec2(a), vec2(3, 4)); var<private> c = dot(vec2(b), vec2(a));";
  const { output } = wgslToWgsl
    .insertBefore("emit-wgsl", pipeline(pass, deferEarlyFailures))
    .run(source, { verify: true });
  expect(output).not.toContain("dot(");
  expect(() => wgslToWgsl.run(output)).not.toThrow();
});
