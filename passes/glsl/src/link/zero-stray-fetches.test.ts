import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

test("fetches through one function for each kind of texture", () => {
  const fragment = es3(`uniform sampler2D a, b; out vec4 c;
    void main() { c = texelFetch(a, ivec2(1), 0) + texelFetch(b, ivec2(2), 0); }`);
  expect(ported({ fragment }).output).toMatchInlineSnapshot();
});
