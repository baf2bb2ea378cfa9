import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { padArrayElements } from "./pad-array-elements.ts";

test("keeps a std140 array of floats", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpDecorate %A ArrayStride 16
      ${bound("s", 1)}`,
    declarations: `
      %A = OpTypeArray %float %uint_2
      %S = OpTypeStruct %A
      %s = OpVariable %_ptr_Uniform_S Uniform`,
    body: `
      %p = OpAccessChain %_ptr_Uniform_float %s %uint_0 %uint_1
      %x = OpLoad %float %p
      %whole = OpLoad %S %s`,
  };
  expect(after(padArrayElements, shader)).toMatchInlineSnapshot(`
    "
    struct Padded {
      @size(16) value: f32,
    }

    struct S {
      member0: array<Padded, 2>,
    }

    struct S_1 {
      member0: array<f32, 2>,
    }

    @group(0) @binding(1) var<uniform> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      _ = s.member0[1u].value;
      _ = S_1(array<f32, 2>(s.member0[0u].value, s.member0[1u].value));
    }
    "
  `);
});

test("copies a long array by a loop", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpDecorate %A ArrayStride 8
      ${bound("s", 1)}`,
    declarations: `
      %A = OpTypeArray %float %uint_1000
      %S = OpTypeStruct %A
      %s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_A %s %uint_0
      %a = OpLoad %A %p
      OpStore %p %a`,
  };
  expect(after(padArrayElements, shader)).toMatchInlineSnapshot(`
    "
    struct Padded {
      @size(8) value: f32,
    }

    struct S {
      member0: array<Padded, 1000>,
    }

    @group(0) @binding(1) var<storage, read_write> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      var copy = array<f32, 1000>();
      var i = 0u;
      for (; i < 1000u; i++) {
        copy[i] = s.member0[i].value;
      }
      let t = copy;
      var i_1 = 0u;
      for (; i_1 < 1000u; i_1++) {
        s.member0[i_1].value = t[i_1];
      }
    }
    "
  `);
});
