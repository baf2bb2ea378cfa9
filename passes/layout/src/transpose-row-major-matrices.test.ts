import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { transposeRowMajorMatrices } from "./transpose-row-major-matrices.ts";

test("follows whole matrices, columns and components", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpMemberDecorate %S 0 RowMajor
      OpMemberDecorate %S 0 MatrixStride 8
      ${bound("s", 1)}`,
    declarations: `
      %S = OpTypeStruct %mat2v3float
      %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %m = OpAccessChain %_ptr_StorageBuffer_mat2v3float %s %uint_0
      %whole = OpLoad %mat2v3float %m
      OpStore %m %whole
      %c = OpAccessChain %_ptr_StorageBuffer_v3float %m %uint_1
      %column = OpLoad %v3float %c
      %e = OpAccessChain %_ptr_StorageBuffer_float %m %uint_0 %uint_2
      %y = OpCompositeExtract %float %column 1
      OpStore %e %y`,
  };
  expect(after(transposeRowMajorMatrices, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: mat3x2f,
    }

    @group(0) @binding(1) var<storage, read_write> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      s.member0 = transpose(transpose(s.member0));
      s.member0[2u][0u] = vec3f(s.member0[0u][1u], s.member0[1u][1u], s.member0[2u][1u]).y;
    }
    "
  `);
});
