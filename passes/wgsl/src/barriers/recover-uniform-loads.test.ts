import { expect, test } from "vitest";
import { ported } from "../../../../test/support/legalize.ts";

test("lets a barrier depend on the value", () => {
  const shader = {
    declarations: `
      %count = OpVariable %_ptr_Workgroup_bool Workgroup`,
    body: `
      OpControlBarrier %uint_2 %uint_2 %uint_264
      %n = OpLoad %bool %count
      OpControlBarrier %uint_2 %uint_2 %uint_264
      OpSelectionMerge %end None
      OpBranchConditional %n %then %end
      %then = OpLabel
      OpControlBarrier %uint_2 %uint_2 %uint_264
      OpBranch %end
      %end = OpLabel`,
  };
  expect(ported(shader)).toMatchInlineSnapshot(`
    "
    var<workgroup> count: bool;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      let v = workgroupUniformLoad(&count);
      if v {
        workgroupBarrier();
      }
    }
    "
  `);
});

test("loads the whole of a vector, whose components have no address", () => {
  const shader = {
    declarations: "%size = OpVariable %_ptr_Workgroup_v2uint Workgroup",
    body: `
      %y = OpAccessChain %_ptr_Workgroup_uint %size %uint_1
      OpControlBarrier %uint_2 %uint_2 %uint_264
      %n = OpLoad %uint %y
      OpControlBarrier %uint_2 %uint_2 %uint_264
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      OpStore %p %n`,
  };
  expect(ported(shader)).toContain("workgroupUniformLoad(&size).y");
});
