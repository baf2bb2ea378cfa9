import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

test("declares std140 in types that every browser accepts", () => {
  const fragment = es3(`uniform B { bool on; float w[2]; mat2 m; }; out vec4 c;
    void main() { if (on) c = vec4(m * vec2(w[1]), 0, 1); }`);
  expect(ported({ fragment }).output).toMatchInlineSnapshot();
});
