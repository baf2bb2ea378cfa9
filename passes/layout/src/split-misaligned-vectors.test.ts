import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { splitMisalignedVectors } from "./split-misaligned-vectors.ts";

test("keeps HLSL's packing", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpMemberDecorate %S 1 Offset 4
      ${bound("s", 1)}`,
    declarations: `
      %S = OpTypeStruct %float %v3float
      %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_v3float %s %uint_1
      %v = OpLoad %v3float %p
      %n = OpFNegate %v3float %v
      OpStore %p %n`,
  };
  expect(after(splitMisalignedVectors, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: f32,
      member1: array<f32, 3>,
    }

    @group(0) @binding(1) var<storage, read_write> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      let t = -vec3f(s.member1[0u], s.member1[1u], s.member1[2u]);
      s.member1[0u] = t.x;
      s.member1[1u] = t.y;
      s.member1[2u] = t.z;
    }
    "
  `);
});

test("refuses members that overlap", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpMemberDecorate %S 1 Offset 4
      ${bound("s", 1)}`,
    declarations: `
      %S = OpTypeStruct %v2float %float
      %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %all = OpLoad %S %s`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express the layout of 's', whose parts overlap or are misaligned (OpLoad at word 89, in function 'main')]`,
  );
});

/** A float3x3 and then a float, at the offset that is given. */
const matrixThenFloat = (offset) => ({
  annotations: `
    OpDecorate %S Block
    OpMemberDecorate %S 0 Offset 0
    OpMemberDecorate %S 0 ColMajor
    OpMemberDecorate %S 0 MatrixStride 16
    OpMemberDecorate %S 1 Offset ${offset}
    ${bound("s", 1)}`,
  declarations: `
    %S = OpTypeStruct %mat3v3float %float
    %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
  body: `
    %word = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
    %i = OpLoad %uint %word
    %from = OpAccessChain %_ptr_StorageBuffer_float %s %uint_0 %i %uint_2
    %to = OpAccessChain %_ptr_StorageBuffer_float %s %uint_1
    %x = OpLoad %float %from
    OpStore %to %x`,
});

test("keeps a matrix as scalars if a member follows its last column", () => {
  expect(after(splitMisalignedVectors, matrixThenFloat(44))).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<u32>,
    }

    struct S {
      member0: array<f32, 11>,
      member1: f32,
    }

    @group(0) @binding(0) var<storage, read_write> buffer: Words;
    @group(0) @binding(1) var<storage, read_write> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      s.member1 = s.member0[buffer.member0[0u] * 4u + 2u];
    }
    "
  `);
});

test("leaves a matrix whose padding is free", () => {
  expect(ported(matrixThenFloat(48))).toContain("mat3x3f");
});

test("a member that starts inside the last column is refused", () => {
  expect(() => ported(matrixThenFloat(40))).toThrow("whose parts overlap");
});
