import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { dropPointSize } from "./drop-point-size.ts";

test("keeps the behaviour of its input", () => {
  checkPass(dropPointSize, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(dropPointSize), checkedOn(interfacePrograms));
});
