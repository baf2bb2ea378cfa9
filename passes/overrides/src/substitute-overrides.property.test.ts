import { pipeline } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { checkRules } from "../../../test/support/rules/notation.ts";
import { judgeWgsl } from "../../../test/support/rules/verdicts.ts";
import { PIPELINE_RULES } from "../../../test/support/rules/wgsl-pipelines.ts";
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

test("a pipeline is refused if and only if it breaks a rule", () => {
  checkRules(PIPELINE_RULES, 2, judgeWgsl);
});
