/** For `convertClipSpace`, `turnFragments`, `widenColors` and `zeroStrayFetches`. */
import fc from "fast-check";
import { loadShader } from "nanoshade";
import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";
import { uniformWriter } from "../uniform-writer.ts";

const small = fc.integer({ min: -3, max: 6 });

test.each(["texture", "canvas"])("a vertex lands where it does in WebGL, on a %s", (drawsTo) => {
  const { output, program } = ported({ vertex: es3("in vec4 p; void main() { gl_Position = p; }") }, { drawsTo });
  const shader = loadShader(output);
  const property = fc.property(small, small, small, fc.constantFrom(1, 2, 4), (x, y, z, w) => {
    const [, ny, nz, nw] = shader.run({ invocations: [{ 0: [x, y, z, w] }] }).invocations[0].outputs.position;
    const fromFirstRow = (1 - ny / nw) / 2;
    expect(program.firstRow === "bottom" ? fromFirstRow : 1 - fromFirstRow).toBe((1 + y / w) / 2);
    expect(nz / nw).toBe((1 + z / w) / 2);
  });
  fc.assert(property);
});

test("on a canvas, y and its derivative grow upwards, and a narrow colour has four channels", () => {
  const fragment = es3("out vec2 c; float y() { return gl_FragCoord.y; } void main() { c = vec2(y(), dFdy(y())); }");
  const { output, program } = ported({ fragment }, { drawsTo: "canvas" });
  const [shader, writer] = [loadShader(output), uniformWriter(program.uniformBuffer)];
  const property = fc.property(fc.nat(100), fc.integer({ min: 2, max: 100 }), (row, below) => {
    writer.set({ [program.heightUniform]: row + below });
    const { invocations } = shader.run({
      bindings: [{ group: 0, binding: 0, data: writer.bytes }],
      invocations: [0, 1, 2, 3].map((i) => ({ position: [(i & 1) + 0.5, row + (i >> 1) + 0.5, 0, 1] })),
    });
    expect(invocations[0].outputs[0]).toEqual([below - 0.5, 1, 0, 0]);
  });
  fc.assert(property, { numRuns: 20 });
});

test("a fetch gives zero just where it is outside the texture", () => {
  const fragment = es3(`uniform highp sampler2DArray t; flat in ivec4 p; out vec4 c;
    void main() { c = texelFetch(t, p.xyz, p.w); }`);
  const shader = loadShader(ported({ fragment }).output);
  const levels = [4, 2].map((size) => new Float32Array(size * size * 3 * 4).fill(1));
  const near = fc.integer({ min: -1, max: 4 });
  const property = fc.property(near, near, near, fc.integer({ min: -1, max: 2 }), (x, y, layer, level) => {
    const bindings = [{ group: 0, binding: 0, size: [4, 4, 3], levels }];
    const { invocations } = shader.run({ bindings, invocations: [{ 0: [x, y, layer, level] }] });
    const isInside = Math.min(x, y, layer, level) >= 0 && level < 2 && layer < 3 && Math.max(x, y) < 4 >> level;
    expect(invocations[0].outputs[0][0]).toBe(+isInside);
  });
  fc.assert(property);
});
