import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { flipY } from "./flip-y.ts";

test("flips the position wherever the shader returns", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %position BuiltIn Position
      OpDecorate %corner Location 0`,
    declarations: `
      %position = OpVariable %_ptr_Output_v4float Output
      %corner = OpVariable %_ptr_Input_v4float Input`,
    body: `
      OpCopyMemory %position %corner
      %c = OpLoad %v4float %corner
      %w = OpCompositeExtract %float %c 3
      %early = OpFOrdLessThan %bool %w %float_0
      OpSelectionMerge %end None
      OpBranchConditional %early %then %end
      %then = OpLabel
      OpReturn
      %end = OpLabel
      %p = OpAccessChain %_ptr_Output_float %position %uint_1
      OpStore %p %w`,
  };
  expect(after(flipY, shader, { flipY: true })).toMatchInlineSnapshot(`
    "
    @builtin(position) var<output> position: vec4f;
    @location(0) var<input> corner: vec4f;

    @vertex
    fn main() {
      position = corner;
      let v = corner.w;
      if v < 0.0 {
        position.y = -position.y;
        return;
      }
      position.y = v;
      position.y = -position.y;
    }
    "
  `);
});
