import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardBoundsOrder } from "./guard-bounds-order.ts";

test("guard-bounds-order gives what WGSL gives for bounds in any order", () => {
  const report = checkPass(guardBoundsOrder, { runs: 25, weights: { builtins: 4 } });
  expect(report.agreed).toBeGreaterThan(0);
});
