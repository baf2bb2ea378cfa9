import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

const slots = ({ samplers }) =>
  samplers.map(({ name, texture, sampler }) => [name, texture?.binding, sampler?.binding]);

test("gives a resource one binding in all stages", () => {
  const shared = "struct Light { float power; sampler2D map; }; uniform Light lights[2]; uniform sampler2D table;";
  const { program } = ported(
    {
      vertex: es3(`${shared} void main() { gl_Position = texelFetch(table, ivec2(0), 0); }`),
      fragment: es3(`${shared} out vec4 c;
        void main() { c = texture(lights[1].map, vec2(lights[0].power)) + texelFetch(table, ivec2(0), 0); }`),
    },
    { bindGroup: 2 },
  );
  expect(program.uniformBuffer).toMatchObject({ group: 2, binding: 0, stages: ["fragment"] });
  expect(slots(program)).toEqual([
    ["table", 1, undefined],
    ["lights[1].map", 2, 3],
  ]);
  expect(program.samplers[0].stages).toEqual(["vertex", "fragment"]);
});

test("keeps a binding of GLSL ES 3.10 while it is free", () => {
  const compute = es3(
    `layout(local_size_x = 1) in; layout(binding = 3) buffer A { float a; }; layout(binding = 3) uniform B { float b; };
    void main() { a = b; }`,
    310,
  );
  expect(ported({ compute }).program.blocks).toMatchObject([
    { name: "A", type: "storage", binding: 3 },
    { name: "B", type: "uniform", binding: 0 },
  ]);
});

test("keeps Vulkan's, and says where a sampler moved", () => {
  const fragment = `#version 450
    layout(set = 1, binding = 4) uniform sampler2D map; layout(location = 0) out vec4 c;
    void main() { c = texture(map, vec2(0)); }`;
  expect(slots(ported({ fragment }).program)).toEqual([["map", 4, 504]]);
});
