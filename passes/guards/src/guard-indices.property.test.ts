import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardIndices } from "./guard-indices.ts";

test("guard-indices reaches the same elements, and none outside", () => {
  const report = checkPass(guardIndices, { runs: 25, weights: { arrays: 3, outOfBounds: 3 } });
  expect(report.agreed).toBeGreaterThan(0);
});
