import { expect, test } from "vitest";
import { errorOf, validWgsl } from "../../../../test/support/reading.ts";
import { fixture } from "../../../../test/support/spirv-fixture.ts";

const barrierIfFirst = (builtIn) =>
  fixture({
    annotations: `OpExecutionMode %main LocalSize 2 1 1\nOpDecorate %id BuiltIn ${builtIn}`,
    declarations: "%id = OpVariable %_ptr_Input_v3uint Input",
    body: `
      %all = OpLoad %v3uint %id
      %x = OpCompositeExtract %uint %all 0
      %first = OpIEqual %bool %x %uint_0
      OpSelectionMerge %end None
      OpBranchConditional %first %then %end
      %then = OpLabel
      OpControlBarrier %uint_2 %uint_2 %uint_264
      OpBranch %end
      %end = OpLabel`,
  });

test("accepts a barrier that a whole workgroup reaches", () => {
  expect(validWgsl(barrierIfFirst("WorkgroupId"))).toContain("workgroupBarrier();");
});

test("refuses one that it may not, and names the instruction", () => {
  expect(errorOf(barrierIfFirst("LocalInvocationId"))).toMatch(
    /^inexpressible: WGSL cannot express a barrier that may not be uniform: .* \(OpControlBarrier, in function 'main'\)$/,
  );
});
