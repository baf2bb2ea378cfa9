import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { specializeHandles } from "./specialize-handles.ts";

test("copies a function for each texture that it is given", () => {
  expect(
    after(
      specializeHandles,
      `
    @group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;
    fn first(t: texture_2d<f32>, level: i32) -> vec4f { let same = t; return textureLoad(same, vec2i(), level); }
    fn f() -> vec4f { return first(a, 0) + first(b, 1) + first(a, 2); }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;

    fn first(level: i32) -> vec4f {
      return textureLoad(a, vec2i(), level);
    }

    fn first_1(level: i32) -> vec4f {
      return textureLoad(b, vec2i(), level);
    }

    fn f() -> vec4f {
      return first(0) + first_1(1) + first(2);
    }
    "
  `);
});
