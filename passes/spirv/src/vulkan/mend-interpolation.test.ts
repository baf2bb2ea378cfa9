import { compile } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { fixture } from "../../../../test/support/spirv-fixture.ts";

test("makes an integer input flat, and leaves interpolation only between the stages", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %sample BuiltIn SampleId
      OpDecorate %shade Location 0
      OpDecorate %shade NoPerspective
      OpDecorate %color Location 0
      OpDecorate %color Centroid`,
    declarations: `
      %sample = OpVariable %_ptr_Input_int Input
      %shade = OpVariable %_ptr_Input_float Input
      %color = OpVariable %_ptr_Output_float Output`,
    body: "%unused = OpLoad %int %sample\nOpCopyMemory %color %shade",
  };
  const text = disassemble(compile(fixture(shader), { to: "spirv", debug: true }).output);
  expect(text.match(/%\w+ (Flat|NoPerspective|Centroid)/g).sort()).toEqual(["%sample Flat", "%shade NoPerspective"]);
});
