import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { LIMIT_RULES } from "../../../../test/support/rules/spirv-modules.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { layoutPrograms } from "../../../../test/support/spirv-programs.ts";
import { checkLimits } from "./check-limits.ts";

test("keeps the behaviour of its input", () => {
  checkPass(checkLimits, { ...checkedOn(layoutPrograms), mustChange: false });
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(checkLimits), { ...checkedOn(layoutPrograms), mustChange: false });
});

test("a module is refused if and only if its translation would be past a limit", () => {
  checkRules(LIMIT_RULES, 1, judgePort);
});
