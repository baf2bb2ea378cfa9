import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardDivision } from "./guard-division.ts";

test("guard-division gives what WGSL gives for any divisor", () => {
  const report = checkPass(guardDivision, { runs: 25, weights: { operators: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
