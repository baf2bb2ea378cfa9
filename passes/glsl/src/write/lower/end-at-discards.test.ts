import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { endAtDiscards } from "./end-at-discards.ts";

test("ends the invocation only where no derivative can follow", () => {
  expect(
    after(
      endAtDiscards,
      `
    fn early(x: f32) { if x < 0 { discard; } }
    fn late(x: f32) { if dpdx(x) < 0 { discard; } }
    @fragment fn main(@location(0) x: f32) {
      early(x);
      for (var i = 0; i < 2; i++) { _ = dpdy(x); if x > 1 { discard; } }
      late(x);
    }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    fn early(x: f32) {
      if x < 0.0 {
        discard;
      }
    }

    fn late(x: f32) {
      if dpdx(x) < 0.0 {
        discard /* kill */;
      }
    }

    @fragment
    fn main(@location(0) x: f32) {
      early(x);
      for (var i = 0; i < 2; i++) {
        _ = dpdy(x);
        if x > 1.0 {
          discard;
        }
      }
      late(x);
    }
    "
  `);
});
