/** What real shaders seldom have. Each expected value is worked out from the SPIR-V or GLSL.std.450 specification. */

import { FACTS } from "@nanoshade/ir";
import { pipeline } from "@nanoshade/pipeline";
import { assemble } from "@nanoshade/spirv-format";
import { describe, expect, test } from "vitest";
import { validWgsl, wordsAfter } from "../../../../test/support/reading.ts";
import { assemblyOf, bound, fixture } from "../../../../test/support/spirv-fixture.ts";
import { readSpirv } from "./read-spirv.ts";

const bitsOf = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];

const WORDS = [0, 1]
  .map((i) => `%p${i} = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_${i}`)
  .join("\n");

/** The code reads the operands `%a` and `%b`, and gives `%x` and `%y`. A letter names each type, `b` a boolean. */
function computed(signature, code, operands, declarations = "") {
  const [from, to] = signature.split(">");
  const type = { f: "float", i: "int", u: "uint" }[from];
  const read = (name, i) => `%raw${i} = OpLoad %uint %p${i}\n%${name} = OpBitcast %${type} %raw${i}`;
  const write = (kind, i) =>
    `%out${i} = ${kind === "b" ? `OpSelect %uint %${"xy"[i]} %uint_1 %uint_0` : `OpBitcast %uint %${"xy"[i]}`}
    OpStore %p${i} %out${i}`;
  const body = [WORDS, read("a", 0), read("b", 1), code, ...[...to].map(write)].join("\n");
  const [a, b = 0] = from === "f" ? operands.map(bitsOf) : operands;
  const { buffer } = Uint32Array.from(wordsAfter({ declarations, body }, [a, b]));
  return [...to].map((kind, i) => new (({ f: Float32Array, i: Int32Array })[kind] ?? Uint32Array)(buffer)[i]);
}

test.each([
  ["OpSMod %int %a %b", "i>i", [-7, 3], 2],
  ["OpSMod %int %a %b", "i>i", [7, -3], -2],
  ["OpSRem %int %a %b", "i>i", [-7, 3], -1],
  ["OpFMod %float %a %b", "f>f", [-7.5, 2], 0.5],
  ["OpFRem %float %a %b", "f>f", [-7.5, 2], -1.5],
  ["OpSDiv %uint %a %b", "u>i", [-8, 2], -4],
  ["OpULessThan %bool %a %b", "i>b", [-1, 1], 0],
  ["OpShiftRightArithmetic %uint %a %b", "u>i", [-16, 2], -4],
  ["OpShiftRightLogical %int %a %b", "i>u", [-16, 28], 15],
  ["OpConvertSToF %float %a", "u>f", [-3], -3],
  ["OpIsNan %bool %a", "f>b", [Number.NaN], 1],
  ["OpIsNan %bool %a", "f>b", [Infinity], 0],
  ["OpIsInf %bool %a", "f>b", [-Infinity], 1],
  ["OpIsInf %bool %a", "f>b", [Number.NaN], 0],
  ["OpIsInf %bool %a", "f>b", [3e38], 0],
  ["OpFOrdNotEqual %bool %a %b", "f>b", [Number.NaN, 1], 0],
  ["OpFUnordEqual %bool %a %b", "f>b", [Number.NaN, 1], 1],
  ["OpFUnordLessThan %bool %a %b", "f>b", [2, Number.NaN], 1],
  ["OpFUnordLessThan %bool %a %b", "f>b", [2, 1], 0],
  ["OpExtInst %uint %glsl SAbs %a", "u>u", [-5], 5],
  ["OpExtInst %int %glsl UMax %a %b", "i>i", [-1, 7], -1],
  ["OpExtInst %float %glsl Reflect %a %b", "f>f", [3, 1], -3],
])("%s (%s) of %j is %d", (instruction, signature, operands, expected) => {
  expect(computed(signature, `%x = ${instruction}`, operands)).toEqual([expected]);
});

test.each([
  ["OpIAddCarry %Pair %a %b", "u>uu", [0xffffffff, 3], [2, 1]],
  ["OpISubBorrow %Pair %a %b", "u>uu", [1, 3], [0xfffffffe, 1]],
  ["OpUMulExtended %Pair %a %b", "u>uu", [0xffffffff, 0xffffffff], [1, 0xfffffffe]],
  ["OpSMulExtended %Pair %a %b", "i>ii", [-0x40000000, 9], [-0x40000000, -3]],
  ["OpExtInst %Pair %glsl ModfStruct %a", "f>ff", [-2.75], [-0.75, -2]],
  ["OpExtInst %Pair %glsl FrexpStruct %a", "f>fi", [-12], [-0.75, 4]],
])("%s (%s) of %j is %j", (instruction, signature, operands, expected) => {
  const [first, second] = [...signature.slice(2)].map((kind) => ({ f: "%float", i: "%int", u: "%uint" })[kind]);
  const code = `%pair = ${instruction}
    %x = OpCompositeExtract ${first} %pair 0
    %y = OpCompositeExtract ${second} %pair 1`;
  expect(computed(signature, code, operands, `%Pair = OpTypeStruct ${first} ${second}`)).toEqual(expected);
});

test.each([
  ["Modf", "float", [-0.75, -2]],
  ["Frexp", "int", [-0.6875, 2]],
])("%s stores its second result through a pointer", (name, type, expected) => {
  const code = `%x = OpExtInst %float %glsl ${name} %a %rest\n%y = OpLoad %${type} %rest`;
  const rest = `%rest = OpVariable %_ptr_Private_${type} Private`;
  expect(computed(`f>f${type[0]}`, code, [-2.75], rest)).toEqual(expected);
});

test("an infinite constant keeps its sign, also in a vector", () => {
  const declarations = `
    %high = OpConstant %float 0x1p+128
    %low = OpConstant %float -0x1p+128
    %both = OpConstantComposite %v2float %high %low`;
  const code = "%x = OpExtInst %float %glsl FMin %a %high\n%y = OpCompositeExtract %float %both 1";
  expect(computed("f>ff", code, [5], declarations)).toEqual([5, -Infinity]);
});

test.each([
  [1, 123],
  [2, 23],
  [3, 3],
  [4, 9],
])("case %i of a switch falls through to the next", (selector, digits) => {
  const arm = (digit, next) => `%case${digit} = OpLabel
    %old${digit} = OpLoad %uint %p1
    %shifted${digit} = OpIMul %uint %old${digit} %uint_10
    %new${digit} = OpIAdd %uint %shifted${digit} %uint_${digit}
    OpStore %p1 %new${digit}
    OpBranch %${next}`;
  const body = `${WORDS}
    %selector = OpLoad %uint %p0
    OpSelectionMerge %end None
    OpSwitch %selector %case9 1 %case1 2 %case2 3 %case3
    ${[arm(1, "case2"), arm(2, "case3"), arm(3, "end"), arm(9, "end")].join("\n")}
    %end = OpLabel`;
  expect(wordsAfter({ body }, [selector, 0])).toEqual([selector, digits]);
});

describe("in a subgroup whose four invocations hold 5, 2, 7 and 4", () => {
  const shader = (code) => ({
    annotations: "OpExecutionMode %main LocalSize 4 1 1\nOpDecorate %index BuiltIn LocalInvocationIndex",
    declarations: "%index = OpVariable %_ptr_Input_uint Input",
    body: `
      %lane = OpLoad %uint %index
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %lane
      %a = OpLoad %uint %p
      %large = OpUGreaterThan %bool %a %uint_4
      %ballot = OpGroupNonUniformBallot %v4uint %uint_3 %large
      ${code}
      OpStore %p %x`,
  });

  test.each([
    ["IAdd", "Reduce %a", [18, 18, 18, 18]],
    ["IAdd", "ExclusiveScan %a", [0, 5, 7, 14]],
    ["IMul", "InclusiveScan %a", [5, 10, 70, 280]],
    ["UMin", "Reduce %a", [2, 2, 2, 2]],
    ["Broadcast", "%a %uint_2", [7, 7, 7, 7]],
    ["ShuffleXor", "%a %uint_1", [2, 5, 4, 7]],
    ["QuadSwap", "%a %uint_2", [4, 7, 2, 5]],
    ["BallotBitCount", "Reduce %ballot", [2, 2, 2, 2]],
    ["BallotBitCount", "ExclusiveScan %ballot", [0, 1, 1, 2]],
    ["BallotFindMSB", "%ballot", [2, 2, 2, 2]],
  ])("%s %s gives %j", (name, operands, expected) => {
    const code = `%x = OpGroupNonUniform${name} %uint %uint_3 ${operands}`;
    expect(wordsAfter(shader(code), [5, 2, 7, 4])).toEqual(expected);
  });

  test("the translation asks for the extension", () => {
    expect(validWgsl(fixture(shader("%x = OpCopyObject %uint %a")))).toMatch(/^enable subgroups;/);
  });
});

test("a choice between structures of specialization constants is made member by member", () => {
  const shader = {
    version: "1.4",
    annotations: "OpDecorate %wide SpecId 3",
    declarations: `
      %Size = OpTypeStruct %uint %uint
      %wide = OpSpecConstantFalse %bool
      %large = OpConstantComposite %Size %uint_16 %uint_9
      %small = OpConstantComposite %Size %uint_4 %uint_3
      %size = OpSpecConstantOp %Size Select %wide %large %small`,
    body: `${WORDS}\n%height = OpCompositeExtract %uint %size 1\nOpStore %p0 %height`,
  };
  expect(wordsAfter(shader, [0, 0])).toEqual([3, 0]);
});

test("a layer may be too large for an integer, so its conversion is guarded", () => {
  const binary = fixture({
    annotations: "OpDecorate %layers DescriptorSet 0\nOpDecorate %layers Binding 1",
    declarations: `
      %Image = OpTypeImage %float 2D 0 1 0 1 Unknown
      %Sampled = OpTypeSampledImage %Image
      %layers = OpVariable %_ptr_UniformConstant_Sampled UniformConstant`,
    body: `${WORDS}
      %word = OpLoad %uint %p0
      %layer = OpConvertUToF %float %word
      %at = OpCompositeConstruct %v3float %float_0 %float_0 %layer
      %image = OpLoad %Sampled %layers
      %texel = OpImageSampleExplicitLod %v4float %image %at Lod %float_0`,
  });
  expect(FACTS["conversion-needs-guard"].holds(pipeline(readSpirv).run(binary).output)).toBe(true);
});

test("a block with no name is named after its type, whatever that starts with", () => {
  const shader = {
    annotations: `OpDecorate %StructuredLights Block\nOpMemberDecorate %StructuredLights 0 Offset 0\n${bound("bare", 0)}`,
    declarations: "%StructuredLights = OpTypeStruct %float\n%bare = OpVariable %_ptr_Uniform_StructuredLights Uniform",
  };
  const binary = assemble(assemblyOf(shader).replace('OpName %bare "bare"', ""));
  expect(validWgsl(binary)).toContain("structuredLights: StructuredLights");
});
