import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { bindPushConstants } from "./bind-push-constants.ts";

test("keeps the behaviour of its input", () => {
  checkPass(bindPushConstants, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(bindPushConstants), checkedOn(layoutPrograms));
});
