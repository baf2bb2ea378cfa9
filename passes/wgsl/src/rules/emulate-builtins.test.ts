import { compile, run } from "nanoshade";
import { expect, test } from "vitest";
import { after } from "../../../../test/support/legalize.ts";
import { bound, fixture } from "../../../../test/support/spirv-fixture.ts";
import { emulateBuiltins } from "./emulate-builtins.ts";

test("writes one function for each builtin and type", () => {
  const shader = {
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %w = OpLoad %uint %p
      %f = OpBitcast %float %w
      %a = OpFMod %float %f %float_2
      %b = OpFMod %float %a %float_3
      %nan = OpIsNan %bool %b`,
  };
  expect(after(emulateBuiltins, shader)).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<u32>,
    }

    @group(0) @binding(0) var<storage, read_write> buffer: Words;

    fn modulo_f32(x: f32, y: f32) -> f32 {
      return x - y * floor(x / y);
    }

    fn isNan_f32(x: f32) -> bool {
      return (bitcast<u32>(x) & 2147483647u) > 2139095040u;
    }

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      isNan_f32(modulo_f32(modulo_f32(bitcast<f32>(buffer.member0[0u]), 2.0), 3.0));
    }
    "
  `);
});

test("writes out a modulo of specialization constants", () => {
  const shader = {
    annotations: `
      OpDecorate %n SpecId 0`,
    declarations: `
      %n = OpSpecConstant %int -1
      %wrapped = OpSpecConstantOp %int SMod %n %int_3`,
  };
  expect(after(emulateBuiltins, shader)).toMatchInlineSnapshot(`
    "
    @id(0) override n: i32 = -1;
    override wrapped: i32 = n % 3 + select(0, 3, (n % 3 != 0) & ((n ^ 3) < 0));

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
    }
    "
  `);
});

test.each([2, 3, 4])("a matrix of size %i times its inverse is the identity", (size) => {
  const type = `%mat${size}v${size}float`;
  const shader = fixture({
    annotations: `OpDecorate %S Block\nOpMemberDecorate %S 0 Offset 0\nOpMemberDecorate %S 0 MatrixStride 16\n${bound("s", 0)}`,
    declarations: `%S = OpTypeStruct ${type}\n%s = OpVariable %_ptr_StorageBuffer_S StorageBuffer`,
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_${type.slice(1)} %s %uint_0
      %m = OpLoad ${type} %p
      %inverse = OpExtInst ${type} %glsl MatrixInverse %m
      %identity = OpMatrixTimesMatrix ${type} %m %inverse
      OpStore %p %identity`,
  });
  const data = Float32Array.of(2, 7, 1, 8, 3, 1, 4, 1, 5, 9, 2, 6, 1, 4, 9, 3);
  run(compile(shader, { to: "wgsl" }).output, { workgroups: [1], bindings: [{ group: 0, binding: 0, data }] });
  for (let column = 0; column < size; column++) {
    for (let row = 0; row < size; row++) expect(data[4 * column + row]).toBeCloseTo(Number(column === row), 4);
  }
});
