import { check } from "nanoshade";
import { expect, test } from "vitest";

const shader = (body) => `
  var<workgroup> n: atomic<u32>;
  var<workgroup> counts: array<atomic<u32>, 2>;
  @group(0) @binding(0) var t: texture_2d<f32>;
  @group(0) @binding(1) var s: sampler;
  fn bump(p: ptr<function, f32>) {}
  @compute @workgroup_size(1) fn main() { var v: vec3f; var p: vec2f; var u: vec2u; var x: f32; var m: mat2x2f; ${body} }`;

/** Each row has a mistake, what the message must offer, and the code once that is followed. */
test.each([
  ["atomicAdd(n, 1u);", "write &n", "atomicAdd(&n, 1u);"],
  ["atomicStore(counts[1], 1u);", "write & before it", "atomicStore(&counts[1], 1u);"],
  ["_ = workgroupUniformLoad(n);", "write &n", "_ = workgroupUniformLoad(&n);"],
  ["bump(x);", "write &x", "bump(&x);"],
  ["_ = clamp(v, 0, 1);", "write vec3f(0) and vec3f(1)", "_ = clamp(v, vec3f(0), vec3f(1));"],
  ["_ = max(v, 0.0);", "write vec3f(0)", "_ = max(v, vec3f(0));"],
  ["_ = step(x, p);", "write vec2f(…)", "_ = step(vec2f(x), p);"],
  ["_ = mix(v, 1.5, x);", "write vec3f(1.5)", "_ = mix(v, vec3f(1.5), x);"],
  ["_ = v < 1;", "write vec3f(1)", "_ = v < vec3f(1);"],
  ["_ = vec2i(u) >> 1;", "write vec2u(1)", "_ = vec2i(u) >> vec2u(1);"],
  ["_ = mod(x, x);", "write x - y * floor(x / y)", "let y = x; _ = x - y * floor(x / y);"],
  ["_ = atan(x, x);", "write atan2(y, x)", "_ = atan2(x, x);"],
  ["_ = inverse(m);", "pass the inverse in from the host, or write transpose(m)", "_ = transpose(m);"],
  ["_ = vec4f(p, 1);", "it needs 4 components and has 3, so add 1 more, such as 0", "_ = vec4f(p, 0, 1);"],
  ["_ = vec2f(v);", "take .xy", "_ = v.xy;"],
  ["_ = textureSample(t, s, p);", "write textureSampleLevel(…, 0)", "_ = textureSampleLevel(t, s, p, 0);"],
])("%s says what to write", (wrong, offer, right) => {
  const [{ message }] = check(shader(wrong));
  expect(message).toContain(offer);
  expect(message).not.toContain("abstract");
  expect(check(shader(right))).toEqual([]);
});
