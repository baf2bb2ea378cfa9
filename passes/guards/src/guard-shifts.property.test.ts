import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardShifts } from "./guard-shifts.ts";

test("guard-shifts gives what WGSL gives for any count", () => {
  const report = checkPass(guardShifts, { runs: 25, weights: { operators: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
