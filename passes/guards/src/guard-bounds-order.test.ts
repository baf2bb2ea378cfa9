import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { guardBoundsOrder } from "./guard-bounds-order.ts";

test("uses the formulas unless the bounds are known to be in order", () => {
  expect(
    after(guardBoundsOrder, "fn f(x: f32) { _ = clamp(x, x, 1); _ = smoothstep(1, 0, x); _ = smoothstep(0, 1, x); }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(x: f32) {
      _ = min(max(x, x), 1.0);
      let t = clamp((x - 1.0) / -1.0, 0.0, 1.0);
      _ = t * t * (3.0 - 2.0 * t);
      _ = smoothstep(0.0, 1.0, x);
    }
    "
  `);
});
