import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("converts at every way out", () => {
  const vertex = es3("in vec4 p; void main() { gl_Position = p; if (p.x > 0.0) return; gl_Position.x = 0.0; }");
  expect(ported({ vertex }).output).toMatchInlineSnapshot(`
    "@vertex
    fn main(@location(0) p: vec4f) -> @builtin(position) vec4f {
      var gl_Position: vec4f;
      gl_Position = p;
      if p.x > 0.0 {
        gl_Position.y = -gl_Position.y;
        gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;
        return gl_Position;
      }
      gl_Position.x = 0.0;
      gl_Position.y = -gl_Position.y;
      gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;
      return gl_Position;
    }
    "
  `);
});

test("leaves Vulkan's GLSL alone", () => {
  const { output, program } = ported({ vertex: "#version 450\nvoid main() { gl_Position = vec4(1); }" });
  expect(output).not.toContain("0.5");
  expect(program).toMatchObject({ firstRow: "top", frontFace: "ccw" });
});
