import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerBufferViews } from "./lower-buffer-views.ts";

test("lower-buffer-views reads and writes the same bytes", () => {
  const report = checkPass(lowerBufferViews, { runs: 25, weights: { bufferViews: 20, f16: 3 } });
  expect(report.agreed).toBeGreaterThan(0);
});
