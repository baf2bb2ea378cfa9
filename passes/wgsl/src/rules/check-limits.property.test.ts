import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../../test/support/spirv-programs.ts";
import { checkLimits } from "./check-limits.ts";

test("keeps the behaviour of its input", () => {
  checkPass(checkLimits, { ...checkedOn(layoutPrograms), mustChange: false });
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(checkLimits), { ...checkedOn(layoutPrograms), mustChange: false });
});
