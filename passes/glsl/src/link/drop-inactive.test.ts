import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("asks the host for nothing that only an uncalled function uses", () => {
  const { output, program } = ported({
    vertex: es3(`in vec4 normal, position; uniform sampler2D map; uniform float scale;
      vec4 spare() { return scale * texture(map, normal.xy); }
      void main() { gl_Position = position; }`),
  });
  expect(output).not.toMatch(/normal|map|scale|spare/);
  expect(program).toMatchObject({
    attributes: [{ name: "position", location: 0 }],
    samplers: [],
    uniformBuffer: undefined,
  });
});
