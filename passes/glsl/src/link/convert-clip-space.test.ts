import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

test("converts at every way out", () => {
  const vertex = es3("in vec4 p; void main() { gl_Position = p; if (p.x > 0.0) return; gl_Position.x = 0.0; }");
  expect(ported({ vertex }).output).toMatchInlineSnapshot();
});

test("leaves Vulkan's GLSL alone", () => {
  const { output, program } = ported({ vertex: "#version 450\nvoid main() { gl_Position = vec4(1); }" });
  expect(output).not.toContain("0.5");
  expect(program).toMatchObject({ firstRow: "top", frontFace: "ccw" });
});
