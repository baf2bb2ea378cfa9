import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { VULKAN_RULES } from "../../../../test/support/rules/spirv-modules.ts";
import { judgeRewrite } from "../../../../test/support/rules/spirv-verdicts.ts";
import { interfacePrograms } from "../../../../test/support/spirv-programs.ts";
import { checkVulkanStages } from "./check-vulkan-stages.ts";

test("accepts every valid interface", () => {
  checkPass(checkVulkanStages, { ...checkedOn(interfacePrograms), mustChange: false });
});

test("a module is refused if and only if Vulkan forbids it", () => {
  checkRules(VULKAN_RULES, 1, judgeRewrite);
});
