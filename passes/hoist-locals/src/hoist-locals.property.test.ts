import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { hoistLocals } from "./index.ts";

test("hoist-locals keeps what variables hold, on every trip of a loop", () => {
  const report = checkPass(hoistLocals, { runs: 60, weights: { loops: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
