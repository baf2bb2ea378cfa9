import { test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { checkRules } from "../../../test/support/rules/notation.ts";
import { STAGE_RULES } from "../../../test/support/rules/spirv-stages.ts";
import { judgeLink } from "../../../test/support/rules/spirv-verdicts.ts";
import { checkStageInterface } from "./check-stage-interface.ts";

test("accepts the stages that Vulkan takes together", () => {
  checkLinkedUpTo(checkStageInterface);
});

test("stages are refused if and only if they disagree", () => {
  checkRules(STAGE_RULES, 1, judgeLink);
});
