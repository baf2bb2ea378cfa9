import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { guardTexels } from "./guard-texels.ts";

test("clamps the level first, then the rest of a load's address", () => {
  expect(
    after(guardTexels, "fn f(t: texture_2d_array<f32>, at: vec2i, n: i32) { _ = textureLoad(t, at, n, n); }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(t: texture_2d_array<f32>, at: vec2i, n: i32) {
      let t_1 = min(u32(n), textureNumLevels(t) - 1u);
      let t_2 = min(vec2u(at), textureDimensions(t, t_1) - vec2u(1u));
      let t_3 = min(u32(n), textureNumLayers(t) - 1u);
      _ = textureLoad(t, t_2, t_3, t_1);
    }
    "
  `);
});

test("skips a store that is outside, and limits a bias", () => {
  const source = `fn f(t: texture_storage_2d<r32uint, write>, at: vec2u) { textureStore(t, at, vec4u()); }
    fn g(t: texture_2d<f32>, s: sampler, bias: f32) { _ = textureSampleBias(t, s, vec2f(), bias); }`;
  expect(after(guardTexels, source)).toMatchInlineSnapshot(`
    "
    fn f(t: texture_storage_2d<r32uint, write>, at: vec2u) {
      if all(at < textureDimensions(t)) {
        textureStore(t, at, vec4u());
      }
    }

    fn g(t: texture_2d<f32>, s: sampler, bias: f32) {
      _ = textureSampleBias(t, s, vec2f(), clamp(bias, -16.0, 15.99));
    }
    "
  `);
});
