import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { raiseEntryPointIo } from "./raise-entry-point-io.ts";

test("keeps the behaviour of its input", () => {
  checkPass(raiseEntryPointIo, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(raiseEntryPointIo), checkedOn(interfacePrograms));
});
