import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { clampFetches } from "./clamp-fetches.ts";

test("clamps the coordinates of a texel, and not its level", () => {
  const source =
    "@group(0) @binding(0) var t: texture_2d<f32>; fn f(at: vec2i, level: i32) { _ = textureLoad(t, at, level); }";
  expect(after(clampFetches, source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var t: texture_2d<f32>;

    fn f(at: vec2i, level: i32) {
      let t_1 = min(vec2u(at), textureDimensions(t, level) - vec2u(1u));
      _ = textureLoad(t, t_1, level);
    }
    "
  `);
});
