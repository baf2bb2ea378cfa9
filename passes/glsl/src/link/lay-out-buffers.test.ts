import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("declares std140 in types that every browser accepts", () => {
  const fragment = es3(`uniform B { bool on; float w[2]; mat2 m; }; out vec4 c;
    void main() { if (on) c = vec4(m * vec2(w[1]), 0, 1); }`);
  expect(ported({ fragment }).output).toMatchInlineSnapshot(`
    "struct Padded {
      @size(16) value: f32,
    }

    struct Padded_1 {
      @size(16) value: vec2f,
    }

    struct B {
      @size(16) on: u32,
      w: array<Padded, 2>,
      m: array<Padded_1, 2>,
    }

    @group(0) @binding(0) var<uniform> b: B;

    @fragment
    fn main() -> @location(0) vec4f {
      var c: vec4f;
      if b.on != 0u {
        c = vec4f(mat2x2f(b.m[0u].value, b.m[1u].value) * vec2f(b.w[1].value), 0.0, 1.0);
      }
      return c;
    }
    "
  `);
});
