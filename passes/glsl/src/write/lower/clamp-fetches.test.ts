import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { clampFetches } from "./clamp-fetches.ts";

test("clamps the coordinates of a texel, and not its level", () => {
  const source =
    "@group(0) @binding(0) var t: texture_2d<f32>; fn f(at: vec2i, level: i32) { _ = textureLoad(t, at, level); }";
  expect(after(clampFetches, source)).toMatchInlineSnapshot();
});
