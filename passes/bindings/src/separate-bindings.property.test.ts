import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { separateBindings } from "./separate-bindings.ts";

const programs = programsOf((draft) => {
  const { random } = draft;
  draft.stage = "Fragment";
  const image = draft.declare("OpTypeImage %float 2D 0 0 0 1 Unknown");
  const combined = draft.declare(`OpTypeSampledImage %${image}`);
  const uv = draft.declare("OpVariable %_ptr_Input_v2float Input");
  draft.note(`OpDecorate %${uv} Location 0`);
  // Binding 501 is where the sampler of binding 1 would usually go.
  for (const [location, binding] of [1, random.pick([2, 501])].entries()) {
    const variable = draft.declare(`OpVariable %_ptr_UniformConstant_${combined} UniformConstant`);
    const compares = random.chance(0.5);
    const type = compares ? "float" : "v4float";
    const output = draft.declare(`OpVariable %_ptr_Output_${type} Output`);
    draft.note(`${bound(variable, binding)}\nOpDecorate %${output} Location ${location}`);
    const operands = `%${type} %${draft.compute(`OpLoad %${combined} %${variable}`)} %${draft.compute(`OpLoad %v2float %${uv}`)}`;
    const sampling = compares
      ? `OpImageSampleDrefImplicitLod ${operands} %float_0_5`
      : `OpImageSampleImplicitLod ${operands}`;
    draft.act(`OpStore %${output} %${draft.compute(sampling)}`);
  }
});

test("keeps the behaviour of its input", () => {
  checkPass(separateBindings, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(separateBindings), checkedOn(programs));
});
