import { expect, test } from "vitest";
import { es3, said } from "../../../../test/support/glsl-link.ts";

test("refuses what points need, but for a size of 1", () => {
  const sized = (size) => ({ vertex: es3(`void main() { gl_Position = vec4(0);\ngl_PointSize = ${size}; }`) });
  expect(said(sized("1.0"))).toEqual([]);
  expect(said(sized("2.0"))).toEqual(["vertex:3 WGSL cannot express a PointSize other than the constant 1"]);
  expect(said({ fragment: "void main() {\ngl_FragColor = gl_PointCoord.xyxy; }" })).toEqual([
    "fragment:2 WGSL cannot express the built-in gl_PointCoord",
  ]);
});

test("refuses an array of Vulkan's descriptors", () => {
  const fragment = `#version 450
    layout(binding = 0) uniform sampler2D maps[2]; layout(location = 0) out vec4 color;
    void main() { color = texture(maps[1], vec2(0)); }`;
  expect(said({ fragment })).toEqual(["fragment:2 WGSL cannot express 'maps', an array of resources at one binding"]);
});

test("warns of a shader that is only for transform feedback", () => {
  expect(said({ vertex: es3("in float a; out float b; void main() { b = a; }") })[0]).toContain("transform feedback");
});
