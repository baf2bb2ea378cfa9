import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { lowerExternalTextures } from "./lower-external-textures.ts";

test("retypes variables, parameters and lets, and gives a load its level", () => {
  const source = `@group(0) @binding(0) var video: texture_external;
    fn texel(t: texture_external) -> vec4f { let same = t; return textureLoad(same, vec2u()); }
    fn f() { _ = texel(video); }`;
  expect(after(lowerExternalTextures, source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var video: texture_2d<f32>;

    fn texel(t: texture_2d<f32>) -> vec4f {
      let same = t;
      return textureLoad(same, vec2u(), 0);
    }

    fn f() {
      texel(video);
    }
    "
  `);
});
