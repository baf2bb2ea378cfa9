import { compile, run } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { fixture } from "../../../test/support/spirv-fixture.ts";

// Zeroing needs the invocation's index, so the entry point is given a parameter, and is then wrapped.
test.each([
  ["uint", "LocalInvocationIndex", "", ["LocalInvocationIndex"]],
  ["v3uint", "GlobalInvocationId", "%uint_0", ["GlobalInvocationId", "LocalInvocationIndex"]],
])("an entry point that zeroes workgroup memory keeps its %s %s, once", (type, builtIn, indices, expected) => {
  const shader = {
    annotations: `OpExecutionMode %main LocalSize 2 1 1\nOpDecorate %id BuiltIn ${builtIn}`,
    declarations: `
      %id = OpVariable %_ptr_Input_${type} Input
      %zero = OpConstantNull %uint
      %shared = OpVariable %_ptr_Workgroup_uint Workgroup %zero`,
    body: `
      %part = OpAccessChain %_ptr_Input_uint %id ${indices}
      %i = OpLoad %uint %part
      %start = OpLoad %uint %shared
      %sum = OpIAdd %uint %start %i
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %i
      OpStore %p %sum`,
  };
  const { output } = compile(fixture(shader), { to: "spirv" });
  const text = disassemble(output);
  const listed = /OpEntryPoint .*"main" (.*)/.exec(text)[1].split(" ");
  expect(listed.map((id) => new RegExp(`OpDecorate ${id} BuiltIn (\\w+)`).exec(text)[1]).sort()).toEqual(expected);
  expect(text.match(/BuiltIn/g)).toHaveLength(expected.length);

  const data = Uint32Array.of(9, 9);
  run(output, { workgroups: [1, 1, 1], bindings: [{ group: 0, binding: 0, data }] });
  expect([...data]).toEqual([0, 1]);
});

test("an index that folds to a negative number is not written as one, which would be invalid", () => {
  const body = `
    %i = OpBitcast %int %uint_4294967291
    %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %i
    OpStore %p %uint_1`;
  expect(disassemble(compile(fixture({ body }), { to: "spirv" }).output)).toMatch(/OpAccessChain .* %uint_4294967291/);
});

test("an index that optimizing shows to be out of bounds does not become an invalid literal", () => {
  const shader = {
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %x = OpLoad %uint %p
      %y = OpCompositeConstruct %v2uint %x %x
      %pair = OpIMul %v2uint %y %y
      %zero = OpIMul %uint %x %uint_0
      %i = OpIAdd %uint %zero %uint_7
      %part = OpVectorExtractDynamic %uint %pair %i
      OpStore %p %part`,
  };
  const { output } = compile(fixture(shader), { to: "spirv", optimize: true });
  expect(disassemble(output)).toMatch(/OpCompositeExtract %uint %\w+ 1$/m);
});

test.each([false, true])("a phi of a negative index is not written as a constant, with optimize %s", (optimize) => {
  const declarations = "%minus1 = OpConstant %int -1";
  const body = `
    OpBranch %next
    %next = OpLabel
    %i = OpPhi %int %minus1 %entry
    %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %i
    OpStore %p %uint_1`;
  const { output } = compile(fixture({ declarations, body }), { to: "spirv", optimize });
  expect(disassemble(output)).toMatch(/OpAccessChain .* %uint_4294967295$/m);
});
