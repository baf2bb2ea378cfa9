import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { zeroDrawBases } from "./zero-draw-bases.ts";

const shader = {
  stage: "Vertex",
  annotations: `
    OpDecorate %base BuiltIn BaseVertex
    OpDecorate %index BuiltIn VertexIndex`,
  declarations: `
    %base = OpVariable %_ptr_Input_uint Input
    %index = OpVariable %_ptr_Input_uint Input`,
  body: `
    %b = OpLoad %uint %base
    %i = OpLoad %uint %index
    %relative = OpISub %uint %i %b`,
};

test("reads zero on request", () => {
  expect(after(zeroDrawBases, shader, { zeroDrawBases: true })).toMatchInlineSnapshot(`
    "
    @builtin(vertex_index) var<input> index: u32;

    @vertex
    fn main() {
      _ = index - 0u;
    }
    "
  `);
});

test("refuses otherwise, and names the option", () => {
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express the built-in BaseVertex, unless the option 'zeroDrawBases' makes it 0 (OpLoad at word 71, in function 'main')]`,
  );
});
