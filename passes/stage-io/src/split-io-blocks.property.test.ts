import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { splitIoBlocks } from "./split-io-blocks.ts";

test("keeps the behaviour of its input", () => {
  checkPass(splitIoBlocks, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(splitIoBlocks), checkedOn(interfacePrograms));
});
