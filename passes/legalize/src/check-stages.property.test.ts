import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { checkStages } from "./check-stages.ts";

test("keeps the behaviour of its input", () => {
  checkPass(checkStages, { ...checkedOn(interfacePrograms), mustChange: false });
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(checkStages), { ...checkedOn(interfacePrograms), mustChange: false });
});
