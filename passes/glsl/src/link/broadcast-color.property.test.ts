/** For `broadcastColor`. */
import fc from "fast-check";
import { compile, loadShader } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";

const BODY = `precision highp float; varying float x;
  void main() { gl_FragColor = vec4(x); if (x < 0.0) return; gl_FragColor.y += 1.0; }`;

test.each([
  ["wgsl", "#extension GL_EXT_draw_buffers : require\n", 8],
  ["spirv", "#extension GL_EXT_draw_buffers : enable\n", 8],
  ["wgsl", "", 1],
])("in %s, with %j, gl_FragColor reaches %i targets by every way out", (to, directive, count) => {
  const shader = loadShader(compile({ fragment: directive + BODY }, { from: glsl, to }).output);
  const property = fc.property(fc.integer({ min: -5, max: 5 }), (x) => {
    const [{ outputs }] = shader.run({ invocations: [{ 0: [x] }] }).invocations;
    expect(outputs).toEqual({ ...new Array(count).fill([x, x < 0 ? x : x + 1, x, x]) });
  });
  fc.assert(property, { seed: 0, numRuns: 20 });
});
