import { test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { checkStageInterface } from "./check-stage-interface.ts";

test("accepts the stages that Vulkan takes together", () => {
  checkLinkedUpTo(checkStageInterface);
});
