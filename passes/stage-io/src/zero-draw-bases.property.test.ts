import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { zeroDrawBases } from "./zero-draw-bases.ts";

test("keeps the behaviour of its input", () => {
  checkPass(zeroDrawBases, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(zeroDrawBases), checkedOn(interfacePrograms));
});
