import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { flattenIoComposites } from "./flatten-io-composites.ts";

test("copies a matrix in, and an array out", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %m Location 2
      OpDecorate %a Location 0`,
    declarations: `
      %A = OpTypeArray %float %uint_2
      %m = OpVariable %_ptr_Input_mat2v2float Input
      %a = OpVariable %_ptr_Output_A Output`,
    body: `
      %from = OpAccessChain %_ptr_Input_float %m %uint_1 %uint_0
      %to = OpAccessChain %_ptr_Output_float %a %uint_1
      OpCopyMemory %to %from`,
  };
  expect(after(flattenIoComposites, shader)).toMatchInlineSnapshot(`
    "
    var<private> m: mat2x2f;
    var<private> a: array<f32, 2>;
    @location(2) var<input> m_0: vec2f;
    @location(3) var<input> m_1: vec2f;
    @location(0) var<output> a_0: f32;
    @location(1) var<output> a_1: f32;

    @vertex
    fn main() {
      m[0u] = m_0;
      m[1u] = m_1;
      a[1u] = m[1u].x;
      a_0 = a[0u];
      a_1 = a[1u];
    }
    "
  `);
});
