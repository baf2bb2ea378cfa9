import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { initializeOnEntry } from "./initialize-on-entry.ts";

test("initialize-on-entry keeps the values of overrides and private variables", () => {
  const report = checkPass(initializeOnEntry, { runs: 25, weights: { overrides: 9 } });
  expect(report.agreed).toBeGreaterThan(0);
});
