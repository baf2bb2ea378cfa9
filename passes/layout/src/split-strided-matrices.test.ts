import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { splitStridedMatrices } from "./split-strided-matrices.ts";

test("keeps a std140 mat2 as columns", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpMemberDecorate %S 0 ColMajor
      OpMemberDecorate %S 0 MatrixStride 16
      ${bound("s", 1)}`,
    declarations: `
      %S = OpTypeStruct %mat2v2float
      %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_mat2v2float %s %uint_0
      %m = OpLoad %mat2v2float %p
      %t = OpTranspose %mat2v2float %m
      OpStore %p %t`,
  };
  expect(after(splitStridedMatrices, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: array<vec2f, 2>,
    }

    @group(0) @binding(1) var<storage, read_write> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      let t = transpose(mat2x2f(s.member0[0u], s.member0[1u]));
      s.member0[0u] = t[0u];
      s.member0[1u] = t[1u];
    }
    "
  `);
});
