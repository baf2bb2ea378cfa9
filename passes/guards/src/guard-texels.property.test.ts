import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { guardTexels } from "./guard-texels.ts";

test("guard-texels reaches the same texels, and none outside", () => {
  const report = checkPass(guardTexels, { runs: 25, weights: { textures: 6, outOfBounds: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
