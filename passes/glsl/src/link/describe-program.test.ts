import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("names each uniform as WebGL does", () => {
  const fragment = es3(`struct Light { vec3 color; float w[2]; }; uniform Light lights[2]; uniform int spare;
    flat in int i; out vec4 c; void main() { c = lights[i].color.xyzz; }`);
  const { uniformBuffer, flatVaryings } = ported({ fragment }).program;
  expect(
    uniformBuffer.uniforms.map(({ name, offset, count, arrayStride }) => [name, offset, count, arrayStride]),
  ).toEqual([
    ["lights[0].color", 0, 1, 0],
    ["lights[0].w[0]", 16, 2, 16],
    ["lights[1].color", 48, 1, 0],
    ["lights[1].w[0]", 64, 2, 16],
  ]);
  expect([uniformBuffer.size, uniformBuffer.unused, flatVaryings]).toEqual([96, ["spare"], ["i"]]);
});
