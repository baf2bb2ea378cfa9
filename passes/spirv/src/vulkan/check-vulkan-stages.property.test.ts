import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn } from "../../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../../test/support/spirv-programs.ts";
import { checkVulkanStages } from "./check-vulkan-stages.ts";

test("accepts every valid interface", () => {
  checkPass(checkVulkanStages, { ...checkedOn(interfacePrograms), mustChange: false });
});
