import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { deferNonFiniteInitializers } from "./defer-non-finite-initializers.ts";

const programs = programsOf((draft) => {
  const [first, second] = [0, 1].map(() =>
    draft.declare(`OpConstant %float !${draft.random.pick([0x7f800000, 0xff800000, 0x3f800000])}`),
  );
  const pair = draft.declare(`OpConstantComposite %v2float %${first} %${second}`);
  const value = draft.compute(`OpLoad %v2float %${draft.declare(`OpVariable %_ptr_Private_v2float Private %${pair}`)}`);
  const chosen = draft.compute(`OpVectorExtractDynamic %float %${value} %${draft.index(2)}`);
  draft.act(`OpStore %${draft.word(1)} %${draft.compute(`OpBitcast %uint %${chosen}`)}`);
});

test("keeps the behaviour of its input", () => {
  checkPass(deferNonFiniteInitializers, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(deferNonFiniteInitializers), checkedOn(programs));
});
