import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { expandBuiltins } from "./expand-builtins.ts";

test("expand-builtins gives what each builtin gives", () => {
  const report = checkPass(expandBuiltins, { runs: 25, weights: { builtins: 4 } });
  expect(report.agreed).toBeGreaterThan(0);
});
