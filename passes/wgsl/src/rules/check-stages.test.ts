import { expect, test } from "vitest";
import { ported } from "../../../../test/support/legalize.ts";

test("refuses a vertex shader that writes to a buffer", () => {
  const shader = {
    stage: "Vertex",
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      OpStore %p %uint_1`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express the writable resource 'buffer' in a vertex shader (OpAccessChain at word 95, in function 'main')]`,
  );
});

test("refuses a derivative in a compute shader", () => {
  const shader = {
    body: `
      %slope = OpDPdx %float %float_1`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express dpdx in a compute shader (OpDPdx at word 50, in function 'main')]`,
  );
});
