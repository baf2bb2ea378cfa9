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
    `[CompileError: WGSL cannot express the layout of 's', whose parts overlap or are misaligned (OpVariable at word 73)]`,
  );
});
