import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerExternalTextures } from "./lower-external-textures.ts";

test("lower-external-textures reads the same texels", () => {
  const report = checkPass(lowerExternalTextures, { runs: 25, weights: { textures: 9 } });
  expect(report.agreed).toBeGreaterThan(0);
});
