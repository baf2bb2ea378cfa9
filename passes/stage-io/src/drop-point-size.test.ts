import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { dropPointSize } from "./drop-point-size.ts";

test("drops a size of 1", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %size BuiltIn PointSize`,
    declarations: `
      %size = OpVariable %_ptr_Output_float Output`,
    body: `
      OpStore %size %float_1
      %read = OpLoad %float %size
      %twice = OpFAdd %float %read %read`,
  };
  expect(after(dropPointSize, shader)).toMatchInlineSnapshot(`
    "
    @vertex
    fn main() {
      let v = 1.0;
      _ = v + v;
    }
    "
  `);
});

test("refuses any other", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %size BuiltIn PointSize`,
    declarations: `
      %size = OpVariable %_ptr_Output_float Output`,
    body: `
      OpStore %size %float_2
      %read = OpLoad %float %size
      %twice = OpFAdd %float %read %read`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express a PointSize other than the constant 1 (OpStore at word 61, in function 'main')]`,
  );
});

test("names the entry point whose size starts as another", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %size BuiltIn PointSize`,
    declarations: `
      %size = OpVariable %_ptr_Output_float Output %float_2`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express an initial PointSize other than 1 (OpFunction at word 55, in function 'main')]`,
  );
});
