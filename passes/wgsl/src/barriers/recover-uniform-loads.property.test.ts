import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { programsOf } from "../../../../test/support/spirv-programs.ts";
import { recoverUniformLoads } from "./recover-uniform-loads.ts";

const programs = programsOf((draft) => {
  const lanes = draft.random.between(2, 6);
  const barrier = "OpControlBarrier %uint_2 %uint_2 %uint_264";
  const shared = draft.declare("OpVariable %_ptr_Workgroup_uint Workgroup %uint_null");
  const index = draft.declare("OpVariable %_ptr_Input_uint Input");
  draft.declarations = `%uint_null = OpConstantNull %uint\n${draft.declarations}`;
  draft.note(`OpExecutionMode %main LocalSize ${lanes} 1 1\nOpDecorate %${index} BuiltIn LocalInvocationIndex`);
  const lane = draft.compute(`OpLoad %uint %${index}`);
  draft.compute(`OpAtomicIAdd %uint %${shared} %uint_2 %uint_0 %${lane}`);
  draft.act(barrier);
  const total = draft.compute(`OpLoad %uint %${shared}`);
  draft.act(barrier);
  draft.act(`OpStore %${draft.compute(`OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %${lane}`)} %${total}`);
});

test("keeps the behaviour of its input", () => {
  checkPass(recoverUniformLoads, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(recoverUniformLoads), checkedOn(programs));
});
