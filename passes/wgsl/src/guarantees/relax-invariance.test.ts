import { expect, test } from "vitest";
import { lostBy, rewritten } from "../../../../test/support/guarantees.ts";

const computing = (body) => ({
  stage: "Vertex",
  annotations: "OpDecorate %in Location 0\nOpDecorate %out Location 0\nOpDecorate %out Invariant",
  declarations: "%in = OpVariable %_ptr_Input_float Input\n%out = OpVariable %_ptr_Output_float Output",
  body: `%x = OpLoad %float %in\n${body}\nOpStore %out %y`,
});

test("one operation is the same in any shader, and two may be fused in some", () => {
  expect(lostBy(computing("%y = OpFMul %float %x %float_3"))).toEqual([]);
  expect(lostBy(computing("%t = OpFMul %float %x %float_3\n%y = OpFAdd %float %t %x"))).toEqual(["invariant"]);
  expect(lostBy(computing("%y = OpExtInst %float %glsl Sin %x"))).toEqual(["invariant"]);
});

test("SPIR-V keeps the decoration", () => {
  expect(rewritten(computing("%y = OpCopyObject %float %x"), true)).toContain("Invariant");
});
