import * as nanoshade from "nanoshade";
import { compile, glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";

const vertex = "attribute vec4 p; varying vec2 uv; void main() { gl_Position = p; uv = p.xy * SCALE; }";
const fragment =
  "precision lowp float; uniform sampler2D t; varying vec2 uv; void main() { gl_FragColor = texture2D(t, uv); }";
const options = { to: "wgsl", defines: { SCALE: "2.0" } };

test.each([
  [{ vertex, fragment }, options],
  [vertex, { ...options, stage: "vertex", minify: true, from: glsl }],
])("compile from nanoshade/glsl gives what that from nanoshade does %#", (input, given) =>
  expect(compile(input, given)).toEqual(nanoshade.compile(input, { ...given, from: glsl })),
);

test.each([{ to: "spirv" }, { optimize: true }, { from: "wgsl" }, { to: undefined }])("it refuses %j", (more) =>
  expect(() => compile({ vertex }, { ...options, ...more })).toThrow("import it from nanoshade"),
);

test("run takes GLSL, with its options among the fields of the job", () => {
  const source = "#version 310 es\nlayout(local_size_x = 1) in; buffer B { int n; }; void main() { n *= TIMES; }";
  const data = new Int32Array([2]);
  const job = { from: glsl, stage: "compute", defines: { TIMES: 3 }, bindings: [{ group: 0, binding: 0, data }] };
  nanoshade.run(source, job);
  expect(data[0]).toBe(6);
  expect(() => nanoshade.run(source, { ...job, define: {} })).toThrow("did you mean 'defines'");
});
