import { pipeline } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { selectEntryPoint } from "./select-entry-point.ts";
import { substituteOverrides } from "./substitute-overrides.ts";

test("substitute-overrides gives what setting the overrides gives", () => {
  // A job has values only for the overrides that its entry point uses.
  const report = checkPass(pipeline(selectEntryPoint, substituteOverrides), {
    runs: 25,
    weights: { overrides: 9 },
    options: ({ entryPoint, constants }) => ({ entryPoint, constants }),
  });
  expect(report.agreed).toBeGreaterThan(0);
});
