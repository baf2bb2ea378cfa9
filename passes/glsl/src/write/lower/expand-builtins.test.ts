import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { expandNewerBuiltins } from "./expand-builtins.ts";

test("spells out what GLSL ES lacks", () => {
  expect(
    after(
      expandNewerBuiltins,
      `fn f(a: vec2i, c: vec2<bool>, x: f32) { _ = select(a, -a, c); _ = fma(x, x, x); _ = modf(x).whole; }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    struct modf_result_f32 {
      fract: f32,
      whole: f32,
    }

    fn f(a: vec2i, c: vec2<bool>, x: f32) {
      let t = -a;
      _ = vec2i(select(a.x, t.x, c.x), select(a.y, t.y, c.y));
      _ = x * x + x;
      let whole = trunc(x);
      _ = modf_result_f32(x - whole, whole).whole;
    }
    "
  `);
});

test("leaves to Vulkan's GLSL what it has", () => {
  expect(after(expandNewerBuiltins, "fn f(a: u32) { _ = reverseBits(a); }", { glslVersion: "450" })).toContain(
    "reverseBits(a)",
  );
});
