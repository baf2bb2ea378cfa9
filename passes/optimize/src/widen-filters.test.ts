import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { widenFilters } from "./widen-filters.ts";

test("relaxes a rule for the whole module", () => {
  const source = `
    @diagnostic(off, derivative_uniformity)
    fn slope(x: f32) -> f32 { if x > 0 { return dpdx(x); } return 0; }
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return slope(x); }`;
  expect(after(widenFilters, source)).toMatchInlineSnapshot(`
    "
    diagnostic(off, derivative_uniformity);

    @diagnostic(off, derivative_uniformity) fn slope(x: f32) -> f32 {
      if x > 0.0 {
        return dpdx(x);
      }
      return 0.0;
    }

    @fragment
    fn main(@location(0) x: f32) -> @location(0) f32 {
      return slope(x);
    }
    "
  `);
});
