import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";

test("fetches through one function for each kind of texture", () => {
  const fragment = es3(`uniform sampler2D a, b; out vec4 c;
    void main() { c = texelFetch(a, ivec2(1), 0) + texelFetch(b, ivec2(2), 0); }`);
  expect(ported({ fragment }).output).toMatchInlineSnapshot(`
    "@group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;

    fn texelFetch(texture: texture_2d<f32>, coords: vec2i, level: i32) -> vec4f {
      let isInside = all(vec2u(coords) < textureDimensions(texture, level)) & (u32(level) < textureNumLevels(texture));
      return select(vec4f(), textureLoad(texture, coords, level), isInside);
    }

    @fragment
    fn main() -> @location(0) vec4f {
      var c: vec4f;
      c = texelFetch(a, vec2i(1), 0) + texelFetch(b, vec2i(2), 0);
      return c;
    }
    "
  `);
});
