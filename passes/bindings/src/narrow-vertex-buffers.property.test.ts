import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { narrowVertexBuffers } from "./narrow-vertex-buffers.ts";

test("keeps the behaviour of its input", () => {
  checkPass(narrowVertexBuffers, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(narrowVertexBuffers), checkedOn(interfacePrograms));
});
