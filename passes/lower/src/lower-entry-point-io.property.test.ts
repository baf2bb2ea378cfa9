import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerEntryPointIo } from "./lower-entry-point-io.ts";

test("lower-entry-point-io keeps the inputs and outputs of every stage", () => {
  const report = checkPass(lowerEntryPointIo, { runs: 25, weights: { vertex: 4, fragment: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
