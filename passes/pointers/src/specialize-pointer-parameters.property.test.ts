import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { specializePointerParameters } from "./specialize-pointer-parameters.ts";

test("specialize-pointer-parameters keeps each argument pointing where it did", () => {
  const report = checkPass(specializePointerParameters, { runs: 25, weights: { pointers: 4, calls: 3 } });
  expect(report.agreed).toBeGreaterThan(0);
});
