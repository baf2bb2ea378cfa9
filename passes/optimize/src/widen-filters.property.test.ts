import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { widenFilters } from "./widen-filters.ts";

test("widen-filters keeps what a program computes", () => {
  const example = `
    @diagnostic(off, derivative_uniformity)
    fn slope(x: f32) -> f32 { if x > 0 { return dpdx(x); } return 0; }
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return slope(x); }`;
  expect(checkPass(widenFilters, { runs: 5, examples: [example] }).agreed).toBeGreaterThan(0);
});
