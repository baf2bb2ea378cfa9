import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("gives a narrow output four channels", () => {
  expect(ported({ fragment: es3("out float depth; void main() { depth = 0.5; }") }).output).toMatchInlineSnapshot(`
    "@fragment
    fn main() -> @location(0) vec4f {
      var depth: vec4f;
      depth.x = 0.5;
      return depth;
    }
    "
  `);
});
