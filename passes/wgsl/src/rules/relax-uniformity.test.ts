import { expect, test } from "vitest";
import { after, ported } from "../../../../test/support/legalize.ts";
import { relaxUniformity } from "./relax-uniformity.ts";

const derivativeAfter = (arm) => ({
  stage: "Fragment",
  annotations: `
    OpDecorate %depth Location 0`,
  declarations: `
    %depth = OpVariable %_ptr_Input_float Input`,
  body: `
    %d = OpLoad %float %depth
    %near = OpFOrdLessThan %bool %d %float_1
    OpSelectionMerge %end None
    OpBranchConditional %near %then %end
    %then = OpLabel
    ${arm}
    %end = OpLabel
    %slope = OpDPdx %float %d`,
});

test("adds the directive for a derivative after a kill", () => {
  const shader = derivativeAfter("OpKill");
  expect(after(relaxUniformity, shader)).toMatchInlineSnapshot(`
    "
    diagnostic(off, derivative_uniformity);

    @fragment
    fn main(@location(0) depth: f32) {
      let v = depth;
      if v < 1.0 {
        discard;
        return;
      }
      _ = dpdx(v);
    }
    "
  `);
});

test("adds none where control flow has come together again", () => {
  const shader = derivativeAfter("%twice = OpFAdd %float %d %d\nOpBranch %end");
  expect(ported(shader)).not.toContain("diagnostic");
});
