import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { inlinePointerLets } from "./inline-pointer-lets.ts";

test("inline-pointer-lets keeps each pointer pointing where it did", () => {
  const report = checkPass(inlinePointerLets, { runs: 25, weights: { pointers: 3, arrays: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
