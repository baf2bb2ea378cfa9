import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

test("gives both stages one buffer", () => {
  const { output } = ported({
    vertex: es3("uniform mat4 view; uniform float time; void main() { gl_Position = view[0] * time; }"),
    fragment: es3("uniform float time; uniform vec3 tint; out vec4 c; void main() { c = vec4(tint, time); }"),
  });
  expect(output).toMatchInlineSnapshot();
});

test("refuses more than a buffer holds", () => {
  const vertex = es3("uniform vec4 a[5000]; void main() { gl_Position = a[1]; }");
  expect(said({ vertex })).toEqual(["vertex:2 the uniforms take 80000 bytes, and a buffer holds 65536"]);
});
