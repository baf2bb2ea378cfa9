import { expect, test } from "vitest";
import { es3, ported, said } from "../../../../test/support/glsl-link.ts";

const shader = (index) =>
  es3(
    `uniform Light { vec4 color; } lights[3]; uniform int i; out vec4 c; void main() { c = lights[${index}].color; }`,
    310,
  );

test("binds only the elements that are used", () => {
  expect(ported({ fragment: shader("2") }).program.blocks).toMatchObject([
    { name: "Light[2]", binding: 0, size: 16, uniforms: [{ name: "Light.color" }] },
  ]);
});

test("refuses an index that is not constant", () => {
  expect(said({ fragment: shader("i") })[0]).toMatch(/^fragment:2 /);
});
