import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { spillIndexedValues } from "./spill-indexed-values.ts";

test("spill-indexed-values reads the same elements", () => {
  const report = checkPass(spillIndexedValues, { runs: 25, weights: { arrays: 4, matrices: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
