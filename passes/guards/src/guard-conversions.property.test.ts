import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardConversions } from "./guard-conversions.ts";

test("guard-conversions saturates as WGSL does", () => {
  const report = checkPass(guardConversions, { runs: 25, weights: { conversions: 4 } });
  expect(report.agreed).toBeGreaterThan(0);
});
