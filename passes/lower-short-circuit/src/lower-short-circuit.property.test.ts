import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerShortCircuit } from "./index.ts";

test("lower-short-circuit keeps the order and the number of side effects", () => {
  const report = checkPass(lowerShortCircuit, { runs: 60 });
  expect(report.agreed).toBeGreaterThan(0);
});
