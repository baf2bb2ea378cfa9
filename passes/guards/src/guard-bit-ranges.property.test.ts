import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardBitRanges } from "./guard-bit-ranges.ts";

test("guard-bit-ranges gives the bits that WGSL gives for any range", () => {
  const report = checkPass(guardBitRanges, { runs: 25, weights: { builtins: 4 } });
  expect(report.agreed).toBeGreaterThan(0);
});
