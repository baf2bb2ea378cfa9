import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { guardConversions } from "./guard-conversions.ts";

test("clamps to what both types can hold", () => {
  expect(
    after(guardConversions, "enable f16; fn f(x: f32, h: vec2h) { _ = i32(x); _ = u32(x); _ = vec2u(h); _ = f16(x); }"),
  ).toMatchInlineSnapshot(`
    "
    enable f16;

    fn f(x: f32, h: vec2h) {
      _ = i32(clamp(x, -2147483648.0, 2147483520.0));
      _ = u32(clamp(x, 0.0, 4294967040.0));
      _ = vec2u(clamp(h, vec2h(), vec2h(65504.0h)));
      _ = f16(x);
    }
    "
  `);
});
