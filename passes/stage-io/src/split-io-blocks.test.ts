import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { splitIoBlocks } from "./split-io-blocks.ts";

const writingAt = (indices) => ({
  stage: "Vertex",
  annotations: `
    OpDecorate %PerVertex Block
    OpMemberDecorate %PerVertex 0 BuiltIn Position
    OpMemberDecorate %PerVertex 1 BuiltIn PointSize
    OpMemberDecorate %PerVertex 2 BuiltIn CullDistance`,
  declarations: `
    %A = OpTypeArray %float %uint_1
    %PerVertex = OpTypeStruct %v4float %float %A
    %vertex = OpVariable %_ptr_Output_PerVertex Output`,
  body: `
    %p = OpAccessChain %_ptr_Output_float %vertex ${indices}
    OpStore %p %float_1`,
});

test("keeps the built-ins that are used", () => {
  const shader = writingAt("%uint_0 %uint_3");
  expect(after(splitIoBlocks, shader)).toMatchInlineSnapshot(`
    "
    @builtin(position) var<output> position: vec4f;

    @vertex
    fn main() {
      position.w = 1.0;
    }
    "
  `);
});

test("numbers members on from the block's location, and hands its interpolation down", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %inputs Location 2
      OpDecorate %inputs NoPerspective
      OpMemberDecorate %S 1 Centroid`,
    declarations: `
      %S = OpTypeStruct %mat2v2float %float
      %inputs = OpVariable %_ptr_Input_S Input`,
    body: `
      %all = OpLoad %S %inputs`,
  };
  expect(after(splitIoBlocks, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: mat2x2f,
      member1: f32,
    }

    @location(2) @interpolate(linear) var<input> inputs_member0: mat2x2f;
    @location(4) @interpolate(linear, centroid) var<input> inputs_member1: f32;

    @fragment
    fn main() {
      _ = S(inputs_member0, inputs_member1);
    }
    "
  `);
});

test("a cull distance is refused once it is written", () => {
  const shader = writingAt("%uint_2 %uint_0");
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express the built-in CullDistance (OpStore at word 119, in function 'main')]`,
  );
});

test("a built-in that only its initializer writes is not dropped", () => {
  const shader = {
    stage: "Vertex",
    annotations: "OpMemberDecorate %Vertex 0 BuiltIn Position\nOpMemberDecorate %Vertex 1 BuiltIn PointSize",
    declarations: `
      %Vertex = OpTypeStruct %v4float %float
      %origin = OpConstantNull %v4float
      %start = OpConstantComposite %Vertex %origin %float_5
      %vertex = OpVariable %_ptr_Output_Vertex Output %start`,
  };
  expect(() => ported(shader)).toThrow("an initial PointSize other than 1");
});
