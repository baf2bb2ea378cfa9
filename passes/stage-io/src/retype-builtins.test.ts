import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { retypeBuiltins } from "./retype-builtins.ts";

test("reads and writes signed sample masks", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %covered BuiltIn SampleMask
      OpDecorate %kept BuiltIn SampleMask`,
    declarations: `
      %A = OpTypeArray %int %uint_1
      %covered = OpVariable %_ptr_Input_A Input
      %kept = OpVariable %_ptr_Output_A Output`,
    body: `
      OpCopyMemory %kept %covered`,
  };
  expect(after(retypeBuiltins, shader)).toMatchInlineSnapshot(`
    "
    @builtin(sample_mask) var<input> covered: u32;
    @builtin(sample_mask) var<output> kept: u32;

    @fragment
    fn main() {
      let t = array<i32, 1>(i32(covered));
      kept = u32(t[0u]);
    }
    "
  `);
});
