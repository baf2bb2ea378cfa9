import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

const fragment = es3("out vec4 c; void main() { c = vec4(dFdy(gl_FragCoord.y)); }");

test("turns y back for a canvas", () => {
  const { output, program } = ported({ fragment }, { drawsTo: "canvas" });
  expect(program.heightUniform).toBe("gl_CanvasHeight");
  expect(output).toMatchInlineSnapshot();
});

test("needs no height for a texture", () => {
  expect(ported({ fragment }).program).toMatchObject({ uniformBuffer: undefined, heightUniform: undefined });
});
