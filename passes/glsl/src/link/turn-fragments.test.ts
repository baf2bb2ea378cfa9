import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

const fragment = es3("out vec4 c; void main() { c = vec4(dFdy(gl_FragCoord.y)); }");

test("turns y back for a canvas", () => {
  const { output, program } = ported({ fragment }, { drawsTo: "canvas" });
  expect(program.heightUniform).toBe("gl_CanvasHeight");
  expect(output).toMatchInlineSnapshot(`
    "struct Uniforms {
      gl_CanvasHeight: f32,
    }

    @group(0) @binding(0) var<uniform> uniforms: Uniforms;
    var<private> gl_FragCoord: vec4f;

    @fragment
    fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
      var c: vec4f;
      gl_FragCoord = position;
      gl_FragCoord.y = uniforms.gl_CanvasHeight - gl_FragCoord.y;
      c = vec4f(-dpdy(gl_FragCoord.y));
      return c;
    }
    "
  `);
});

test("needs no height for a texture", () => {
  expect(ported({ fragment }).program).toMatchObject({ uniformBuffer: undefined, heightUniform: undefined });
});
