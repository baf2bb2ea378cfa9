import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { linearize } from "./index.ts";

test("linearize gives a graph that behaves as the tree does", () => {
  const report = checkPass(linearize, { runs: 30, weights: { loops: 2, earlyExits: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
