import { expect, test } from "vitest";
import { es3, ported } from "../../../test/support/glsl-link.ts";

import { uniformWriter } from "./uniform-writer.ts";

function writer() {
  const vertex = es3(`uniform vec2 points[3]; uniform float spare;
    void main() { gl_Position = points[1].xyxy * gl_DepthRange.far; }`);
  const { uniformBuffer } = ported({ vertex }).program;
  const { bytes, set } = uniformWriter(uniformBuffer);
  const floatsAt = (name, length) => [
    ...new Float32Array(bytes.buffer, uniformBuffer.uniforms.find((each) => each.name === name).offset, length),
  ];
  return { set, floatsAt };
}

test("sets an array from any element, and stops at its end", () => {
  const { set, floatsAt } = writer();
  set({ points: [1, 2], "points[2]": new Float32Array([5, 6, 7, 8]), spare: 1 });
  expect(floatsAt("points[0]", 12)).toEqual([1, 2, 0, 0, 0, 0, 0, 0, 5, 6, 0, 0]);
  expect(floatsAt("gl_DepthRange.near", 3)).toEqual([0, 1, 1]);
});

test.each([
  [{ point: [1, 2] }, "the buffer has no uniform 'point'"],
  [{ "points[3]": [1, 2] }, "the buffer has no uniform 'points[3]'"],
  [{ points: [1, 2, 3] }, "'points[0]' takes 2 numbers for each element"],
  [
    {
      points: [
        [1, 2],
        [3, 4],
      ],
    },
    "'points[0]' takes 2 numbers for each element",
  ],
  [{ "gl_DepthRange.far": undefined }, "'gl_DepthRange.far' takes one number"],
])("refuses %j", (values, message) => {
  expect(() => writer().set(values)).toThrow(message);
});
