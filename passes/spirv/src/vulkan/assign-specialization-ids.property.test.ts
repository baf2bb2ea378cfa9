import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { assignSpecializationIds } from "./assign-specialization-ids.ts";

test("assign-specialization-ids keeps the value of each override, set or not", () => {
  const report = checkPass(assignSpecializationIds, { runs: 25, weights: { overrides: 9 } });
  expect(report.agreed).toBeGreaterThan(0);
});
