import { expect, test } from "vitest";
import { es3, ported, said } from "../../../../test/support/glsl-link.ts";

test("gives both stages one buffer", () => {
  const { output } = ported({
    vertex: es3("uniform mat4 view; uniform float time; void main() { gl_Position = view[0] * time; }"),
    fragment: es3("uniform float time; uniform vec3 tint; out vec4 c; void main() { c = vec4(tint, time); }"),
  });
  expect(output).toMatchInlineSnapshot(`
    "struct Uniforms {
      view: mat4x4f,
      time: f32,
      tint: vec3f,
    }

    @group(0) @binding(0) var<uniform> uniforms: Uniforms;

    @vertex
    fn vertexMain() -> @builtin(position) vec4f {
      var gl_Position: vec4f;
      gl_Position = uniforms.view[0] * uniforms.time;
      gl_Position.y = -gl_Position.y;
      gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;
      return gl_Position;
    }

    @fragment
    fn fragmentMain() -> @location(0) vec4f {
      var c: vec4f;
      c = vec4f(uniforms.tint, uniforms.time);
      return c;
    }
    "
  `);
});

test("refuses more than a buffer holds", () => {
  const vertex = es3("uniform vec4 a[5000]; void main() { gl_Position = a[1]; }");
  expect(said({ vertex })).toEqual(["vertex:2 the uniforms take 80000 bytes, and a buffer holds 65536"]);
});
