import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { raiseEntryPointIo } from "./raise-entry-point-io.ts";

test("passes an input on to the function that reads it, so that it stays uniform", () => {
  const shader = {
    annotations: `
      OpDecorate %group BuiltIn WorkgroupId`,
    declarations: `
      %group = OpVariable %_ptr_Input_v3uint Input
      %wait = OpFunction %void None %thunk
      %start = OpLabel
      %id = OpLoad %v3uint %group
      %x = OpCompositeExtract %uint %id 0
      %first = OpIEqual %bool %x %uint_0
      OpSelectionMerge %end None
      OpBranchConditional %first %then %end
      %then = OpLabel
      OpControlBarrier %uint_2 %uint_2 %uint_264
      OpBranch %end
      %end = OpLabel
      OpReturn
      OpFunctionEnd`,
    body: `
      %none = OpFunctionCall %void %wait`,
  };
  expect(ported(shader)).toMatchInlineSnapshot(`
    "
    fn wait(group: vec3u) {
      if group.x == 0u {
        workgroupBarrier();
      }
    }

    @compute @workgroup_size(1u, 1u, 1u)
    fn main(@builtin(workgroup_id) group: vec3u) {
      wait(group);
    }
    "
  `);
});

test("adds a position, and spells out interpolation as WGSL needs it", () => {
  const shader = {
    stage: "Vertex",
    annotations: `
      OpDecorate %id Location 0
      OpDecorate %shade Location 1
      OpDecorate %shade Centroid`,
    declarations: `
      %id = OpVariable %_ptr_Output_int Output %int_7
      %shade = OpVariable %_ptr_Output_float Output`,
  };
  expect(after(raiseEntryPointIo, shader)).toMatchInlineSnapshot(`
    "
    struct MainOutput {
      @location(0) @interpolate(flat) id: i32,
      @location(1) @interpolate(perspective, centroid) shade: f32,
      @builtin(position) position: vec4f,
    }

    @vertex
    fn main() -> MainOutput {
      var id = 7;
      var shade: f32;
      var position: vec4f;
      return MainOutput(id, shade, position);
    }
    "
  `);
});

test("gives both sources of a blend their index", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %a Location 0
      OpDecorate %b Location 0
      OpDecorate %b Index 1`,
    declarations: `
      %a = OpVariable %_ptr_Output_v4float Output
      %b = OpVariable %_ptr_Output_v4float Output`,
  };
  expect(after(raiseEntryPointIo, shader)).toMatchInlineSnapshot(`
    "
    enable dual_source_blending;

    struct MainOutput {
      @location(0) @blend_src(0) a: vec4f,
      @location(0) @blend_src(1) b: vec4f,
    }

    @fragment
    fn main() -> MainOutput {
      var a: vec4f;
      var b: vec4f;
      return MainOutput(a, b);
    }
    "
  `);
});
