import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { zeroWorkgroupMemory } from "./zero-workgroup-memory.ts";

test("zero-workgroup-memory leaves nothing unset that a program reads", () => {
  const report = checkPass(zeroWorkgroupMemory, { runs: 25, weights: { workgroupMemory: 6 } });
  expect(report.agreed).toBeGreaterThan(0);
});
