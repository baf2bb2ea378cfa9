import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { guardIndices } from "./guard-indices.ts";

test("clamps indices into arrays of each kind of length, matrices and vectors", () => {
  const source = `override n = 4;
    @group(0) @binding(0) var<storage> open: array<mat2x3f>;
    var<workgroup> sized: array<f32, n>;
    fn f(i: i32, j: u32) -> f32 { return open[i][j][j] + open[7][1][2] + sized[j]; }`;
  expect(after(guardIndices, source)).toMatchInlineSnapshot(`
    "
    override n: i32 = 4;

    @group(0) @binding(0) var<storage, read> open: array<mat2x3f>;
    var<workgroup> sized: array<f32, n>;

    fn f(i: i32, j: u32) -> f32 {
      return open[min(u32(i), arrayLength(&open) - 1u)][min(j, 1u)][min(j, 2u)] + open[min(7u, arrayLength(&open) - 1u)][1][2] + sized[min(j, u32(n) - 1u)];
    }
    "
  `);
});

test("leaves constant indices that are in bounds alone", () => {
  expect(leavesAlone(guardIndices, "fn f(a: array<u32, 3>) -> u32 { return a[2]; }")).toBe(true);
});
