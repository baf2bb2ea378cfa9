import { lowerEntryPointIo } from "@nanoshade/stage-io";
import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { deferDiscards } from "./defer-discards.ts";

test("discards when the shader ends", () => {
  expect(
    after(
      [lowerEntryPointIo, deferDiscards],
      `@fragment fn main(@location(0) x: f32) -> @location(0) f32 { if x < 0 { discard; } return dpdx(x); }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    @location(0) var<input> x: f32;
    @location(0) var<output> main_result: f32;
    var<private> discarded: bool;

    fn main_body(x: f32) -> f32 {
      if x < 0.0 {
        discarded = true;
      }
      return dpdx(x);
    }

    @fragment
    fn main() {
      let result = main_body(x);
      main_result = result;
      if discarded {
        discard /* kill */;
      }
    }
    "
  `);
});
