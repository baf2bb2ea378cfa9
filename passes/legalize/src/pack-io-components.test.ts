import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { packIoComponents } from "./pack-io-components.ts";

test("joins two inputs at one location", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %uv Location 0
      OpDecorate %fade Location 0
      OpDecorate %fade Component 2`,
    declarations: `
      %uv = OpVariable %_ptr_Input_v2float Input
      %fade = OpVariable %_ptr_Input_float Input`,
    body: `
      %a = OpLoad %v2float %uv
      %b = OpLoad %float %fade
      %faded = OpVectorTimesScalar %v2float %a %b`,
  };
  expect(after(packIoComponents, shader)).toMatchInlineSnapshot(`
    "
    var<private> uv: vec2f;
    var<private> fade: f32;
    @location(0) var<input> location0: vec3f;

    @fragment
    fn main() {
      uv.x = location0.x;
      uv.y = location0.y;
      fade = location0.z;
      _ = uv * fade;
    }
    "
  `);
});
