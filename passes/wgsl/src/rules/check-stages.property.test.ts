import { narrowVertexBuffers } from "@nanoshade/bindings";
import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../../test/support/spirv-programs.ts";
import { checkStages } from "./check-stages.ts";

test("keeps the behaviour of its input", () => {
  // The generated vertex shaders read a buffer that is declared writable, which is rightly refused until it is narrowed.
  checkPass(checkStages, { ...checkedOn(interfacePrograms), prepare: [narrowVertexBuffers], mustChange: false });
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(checkStages), { ...checkedOn(interfacePrograms), mustChange: false });
});
