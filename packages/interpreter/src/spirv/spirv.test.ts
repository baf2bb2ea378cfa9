/** What our own emitter never writes. */
import { assemble, Glsl, grammar } from "@nanoshade/spirv-format";
import { describe, expect, test } from "vitest";
import { finished, withWords, wordsOf } from "../../../../test/support/interpreters.ts";
import { interpret, prepare } from "../interpret.ts";

const TYPES = `%void = OpTypeVoid
  %fn = OpTypeFunction %void
  %bool = OpTypeBool
  %u = OpTypeInt 32 0
  %i = OpTypeInt 32 1
  %f = OpTypeFloat 32
  %u2 = OpTypeVector %u 2
  %u4 = OpTypeVector %u 4
  %f2 = OpTypeVector %f 2
  %f3 = OpTypeVector %f 3
  %f4 = OpTypeVector %f 4
  %m2 = OpTypeMatrix %f2 2
  %pair = OpTypeStruct %u %u
  %yes = OpConstantTrue %bool
  ${[0, 1, 2, 3, 4, 7].map((n) => `%u_${n} = OpConstant %u ${n}\n%f_${n} = OpConstant %f ${n}`).join("\n")}
  %minus7 = OpConstant %u 4294967289
  %f_minus7 = OpConstant %f -7
  %nan = OpConstant %f 0x1.8p+128
  %v12 = OpConstantComposite %f2 %f_1 %f_2
  %v34 = OpConstantComposite %f2 %f_3 %f_4`;

/** Its `%result` goes to the element of `%out` that `%index` names. Statements are separated by `;`. */
function module({ body, decorations = "", declarations = "", functions = "", size = 1, stage = undefined }) {
  const entry = stage ?? `GLCompute %main "main" %local; OpExecutionMode %main LocalSize ${size} 1 1`;
  const text = `OpCapability Shader; %glsl = OpExtInstImport "GLSL.std.450"; OpMemoryModel Logical GLSL450
    OpEntryPoint ${entry}
    OpDecorate %words ArrayStride 4; OpMemberDecorate %block 0 Offset 0; OpDecorate %block BufferBlock
    OpDecorate %out DescriptorSet 0; OpDecorate %out Binding 0; OpDecorate %local BuiltIn LocalInvocationIndex
    ${decorations}
    ${TYPES}
    %words = OpTypeRuntimeArray %u; %block = OpTypeStruct %words; %p_block = OpTypePointer Uniform %block
    %p_word = OpTypePointer Uniform %u; %out = OpVariable %p_block Uniform
    %p_in = OpTypePointer Input %u; %local = OpVariable %p_in Input; %p_local = OpTypePointer Function %u
    ${declarations}
    %main = OpFunction %void None %fn; %entry = OpLabel
    ${body.replace(/^(.*OpVariable[^;]*;)?/, "$& %index = OpLoad %u %local;")}
    %word = OpBitcast %u %result; %to = OpAccessChain %p_word %out %u_0 %index; OpStore %to %word
    OpReturn; OpFunctionEnd
    ${functions}`;
  return assemble(text.replaceAll(";", "\n"));
}

const outcomeOf = (parts, job = {}) => interpret(module(parts), withWords(parts.size ?? 1, { fuel: 10_000, ...job }));
const wordOf = (parts, job) => wordsOf(outcomeOf(parts, job))[0];
const floatOf = (parts, job) => new Float32Array(Uint32Array.of(wordOf(parts, job)).buffer)[0];
const asNumber = (condition) => `%c = ${condition}; %result = OpSelect %u %c %u_1 %u_0`;
const part = (instruction, path, type = "%f") =>
  `%whole = ${instruction}; %result = OpCompositeExtract ${type} %whole ${path}`;

test("a debug instruction can stand after a block's terminator", () => {
  const decorations = '%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"';
  const body = `OpBranch %next; %scope = OpExtInst %void %debug DebugNoScope
    %next = OpLabel; %result = OpCopyObject %u %u_7`;
  expect(wordOf({ decorations, body })).toBe(7);
});

describe("arithmetic", () => {
  test.each([
    ["%result = OpSDiv %u %minus7 %u_2", -3],
    ["%result = OpSRem %u %minus7 %u_3", -1],
    ["%result = OpSMod %u %minus7 %u_3", 2],
    ["%result = OpUMod %u %minus7 %u_4", 1],
    ["%result = OpShiftRightArithmetic %u %minus7 %u_1", -4],
    ["%result = OpExtInst %u %glsl SAbs %minus7", 7],
    ["%result = OpConvertFToS %u %f_minus7", -7],
    [asNumber("OpSLessThan %bool %minus7 %u_0"), 1],
    [asNumber("OpFUnordLessThan %bool %nan %f_0"), 1],
    [asNumber("OpFOrdNotEqual %bool %nan %f_0"), 0],
    [asNumber("OpIsNan %bool %nan"), 1],
    [part("OpIAddCarry %pair %minus7 %u_7", 1, "%u"), 1],
    [part("OpISubBorrow %pair %u_1 %u_2", 1, "%u"), 1],
    [part("OpUMulExtended %pair %minus7 %u_4", 1, "%u"), 3],
    [part("OpSMulExtended %pair %minus7 %u_4", 1, "%u"), -1],
    ["%result = OpSDot %i %minus7 %u_2 PackedVectorFormat4x8Bit", -14],
    ["%v = OpVariable %p_local Function; %r = OpExtInst %f %glsl Frexp %f_7 %v; %result = OpLoad %u %v", 3],
  ])("%s", (body, expected) => {
    expect(wordOf({ body }) | 0).toBe(expected);
  });

  test.each([
    ["%result = OpFMod %f %f_minus7 %f_3", 2],
    ["%result = OpFRem %f %f_minus7 %f_3", -1],
    ["%result = OpConvertSToF %f %minus7", -7],
    ["%result = OpExtInst %f %glsl Normalize %f_minus7", -1],
    ["%result = OpExtInst %f %glsl Reflect %f_3 %f_1", -3],
    ["%result = OpExtInst %f %glsl NMax %nan %f_3", 3],
    [part("OpOuterProduct %m2 %v12 %v34", "0 1"), 6],
    [`%m = OpCompositeConstruct %m2 %v12 %v34; ${part("OpExtInst %m2 %glsl MatrixInverse %m", "1 0")}`, 1.5],
    [part("OpVectorShuffle %f3 %v12 %v34 0xffffffff 3 0", 1), 4],
    [part("OpVectorInsertDynamic %f2 %v12 %f_7 %index", 0), 7],
    [`%none = OpUndef %f2; ${part("OpCompositeInsert %f2 %f_7 %none 1", 1)}`, 7],
  ])("%s", (body, expected) => {
    expect(floatOf({ body })).toBe(expected);
  });

  test("only the GLSL.std.450 instructions on doubles, and the reserved IMix, are refused", () => {
    const isRefused = (name) => {
      const words = module({ body: "%result = OpExtInst %f %glsl FMix %f_1 %f_1 %f_1" });
      const at = words.findIndex((word) => word === ((8 << 16) | 12));
      const entry = grammar().extendedSets.get("GLSL.std.450").get(name);
      words[at + 4] = entry.value;
      // The operands that it does not take become OpNop.
      words[at] = ((5 + entry.operands.length) << 16) | 12;
      words.fill(1 << 16, at + 5 + entry.operands.length, at + 8);
      try {
        prepare(words).interfaceOf();
        return false;
      } catch (error) {
        return error.code === "unsupported";
      }
    };
    expect(Object.keys(Glsl).filter(isRefused)).toEqual(["IMix", "PackDouble2x32", "UnpackDouble2x32"]);
  });
});

describe("control flow", () => {
  test("phis take their values at once, in a loop with no merge instruction", () => {
    const body = `OpBranch %loop; %loop = OpLabel
      %a = OpPhi %u %u_1 %entry %b %loop; %b = OpPhi %u %u_7 %entry %a %loop; %n = OpPhi %u %u_0 %entry %next %loop
      %next = OpIAdd %u %n %u_1; %more = OpULessThan %bool %next %u_3; OpBranchConditional %more %loop %done
      %done = OpLabel; %result = OpISub %u %b %a`;
    expect(wordOf({ body })).toBe(6);
  });

  test("a case falls through", () => {
    const body = `OpSelectionMerge %end None; OpSwitch %index %end 0 %first 1 %second
      %first = OpLabel; OpBranch %second
      %second = OpLabel; %x = OpPhi %u %u_3 %first %u_2 %entry; OpBranch %end
      %end = OpLabel; %result = OpPhi %u %x %second %u_7 %entry`;
    expect(wordsOf(outcomeOf({ body, size: 3 }))).toEqual([3, 2, 7]);
  });

  test("a wrong merge instruction does not matter", () => {
    const body = `OpSelectionMerge %late None; OpBranch %early; %early = OpLabel; %result = OpIAdd %u %u_3 %u_4; OpBranch %late
      %late = OpLabel; %copy = OpCopyObject %u %result; OpBranchConditional %yes %end %early; %end = OpLabel`;
    expect(wordOf({ body })).toBe(7);
  });

  test.each([
    ["%result = OpUndef %u", "never set is written to a buffer"],
    ["%result = OpSMod %u %u_1 %index", "divided by zero"],
    ["OpUnreachable; %after = OpLabel; %result = OpUndef %u", "OpUnreachable"],
    [
      `%c = OpIEqual %bool %index %u_0; OpBranchConditional %c %wait %skip
       %wait = OpLabel; OpControlBarrier %u_2 %u_2 %u_0; OpBranch %skip; %skip = OpLabel; %result = OpCopyObject %u %u_0`,
      "a barrier that invocation 1 does not reach",
    ],
  ])("%s traps", (body, message) => {
    expect(outcomeOf({ body, size: 2 })).toMatchObject({
      status: "trapped",
      message: expect.stringContaining(message),
      word: expect.any(Number),
    });
  });
});

describe("variables", () => {
  test("a row-major matrix in push constants is laid out by its decorations", () => {
    const parts = {
      decorations: `OpDecorate %push Block; OpMemberDecorate %push 0 Offset 4
        OpMemberDecorate %push 0 RowMajor; OpMemberDecorate %push 0 MatrixStride 12`,
      declarations: `%push = OpTypeStruct %m2; %p_push = OpTypePointer PushConstant %push
        %p_column = OpTypePointer PushConstant %f2; %constants = OpVariable %p_push PushConstant`,
      body: `%p = OpAccessChain %p_column %constants %u_0 %index; %q = OpCopyObject %p_column %p; ${part("OpLoad %f2 %q", 1)}`,
    };
    expect(floatOf(parts, { immediates: Float32Array.of(0, 1, 2, 3, 4, 5) })).toBe(4);
  });

  test("specialization constants compute, and size the workgroup", () => {
    const parts = {
      decorations: "OpDecorate %n SpecId 5; OpDecorate %size BuiltIn WorkgroupSize",
      declarations: `%n = OpSpecConstant %u 1; %twice = OpSpecConstantOp %u IMul %n %u_2
        %u3 = OpTypeVector %u 3; %size = OpSpecConstantComposite %u3 %n %u_1 %u_1`,
      body: "%result = OpCopyObject %u %twice",
      size: 3,
    };
    expect(wordsOf(outcomeOf(parts))).toEqual([2, 0, 0]);
    expect(wordsOf(outcomeOf(parts, { constants: { 5: 2 } }))).toEqual([4, 4, 0]);
  });

  test("a SpecId can come from a decoration group", () => {
    const parts = {
      decorations: "OpDecorate %group SpecId 5; %group = OpDecorationGroup; OpGroupDecorate %group %n",
      declarations: "%n = OpSpecConstant %u 1",
      body: "%result = OpCopyObject %u %n",
    };
    expect(wordsOf(outcomeOf(parts, { constants: { 5: 2 } }))).toEqual([2]);
  });

  test("a gl_PerVertex block, a matrix and a component are stage outputs", () => {
    const parts = {
      stage: 'Vertex %main "main" %vertex %matrix %second',
      decorations: `OpDecorate %per Block; OpMemberDecorate %per 0 BuiltIn Position; OpMemberDecorate %per 1 BuiltIn PointSize
        OpDecorate %matrix Location 3; OpDecorate %second Location 0; OpDecorate %second Component 1`,
      declarations: `%per = OpTypeStruct %f4 %f; %p_per = OpTypePointer Output %per; %vertex = OpVariable %p_per Output
        %m = OpConstantComposite %m2 %v12 %v34; %p_m = OpTypePointer Output %m2; %matrix = OpVariable %p_m Output %m
        %p_f = OpTypePointer Output %f; %second = OpVariable %p_f Output %f_7`,
      body: "%y = OpAccessChain %p_f %vertex %u_0 %u_1; OpStore %y %f_2; %result = OpCopyObject %u %u_0",
    };
    expect(finished(outcomeOf(parts)).invocations[0].outputs).toEqual({
      position: [null, 2, null, null],
      3: [1, 2],
      4: [3, 4],
      0: [null, 7],
    });
  });

  test("an array of combined image-samplers is sampled with a projection", () => {
    const parts = {
      decorations: "OpDecorate %all DescriptorSet 1; OpDecorate %all Binding 0",
      declarations: `%image = OpTypeImage %f 2D 0 0 0 1 Unknown; %both = OpTypeSampledImage %image; %two = OpTypeArray %both %u_2
        %p_two = OpTypePointer UniformConstant %two; %p_both = OpTypePointer UniformConstant %both
        %all = OpVariable %p_two UniformConstant; %at = OpConstantComposite %f3 %f_1 %f_1 %f_4`,
      body: `%p = OpAccessChain %p_both %all %u_1; %s = OpLoad %both %p; ${part("OpImageSampleProjExplicitLod %f4 %s %at Lod %f_0", 0)}`,
    };
    const bindings = [0, 1].flatMap((element) => [
      { group: 1, binding: 0, element, size: [2, 1], levels: [Float32Array.of(element + 5, 0, 0, 0, 9, 0, 0, 0)] },
      { group: 1, binding: 0, element, sampler: {} },
    ]);
    expect(floatOf(parts, { bindings })).toBe(6);
  });

  test("an atomic works on a texel", () => {
    const parts = {
      decorations: "OpDecorate %counts DescriptorSet 1; OpDecorate %counts Binding 0",
      declarations: `%image = OpTypeImage %u 1D 0 0 0 2 R32ui; %p_image = OpTypePointer UniformConstant %image
        %counts = OpVariable %p_image UniformConstant; %p_texel = OpTypePointer Image %u`,
      body: "%p = OpImageTexelPointer %p_texel %counts %u_0 %u_0; %result = OpAtomicIIncrement %u %p %u_1 %u_0",
      size: 3,
    };
    const bindings = [{ group: 1, binding: 0, size: [1], levels: [Uint32Array.of(5, 0, 0, 1)] }];
    expect(wordsOf(outcomeOf(parts, { bindings }))).toEqual([5, 6, 7]);
  });
});

test.each([
  ["%result = OpGroupNonUniformIAdd %u %u_3 ClusteredReduce %index %u_2", [1, 1, 5, 5]],
  [asNumber("OpGroupNonUniformAllEqual %bool %u_3 %index"), [0, 0, 0, 0]],
  [
    "%b = OpGroupNonUniformBallot %u4 %u_3 %yes; %result = OpGroupNonUniformBallotBitCount %u %u_3 ExclusiveScan %b",
    [0, 1, 2, 3],
  ],
  ["%b = OpGroupNonUniformBallot %u4 %u_3 %yes; %result = OpGroupNonUniformBallotFindMSB %u %u_3 %b", [3, 3, 3, 3]],
])("%s", (body, expected) => {
  expect(wordsOf(outcomeOf({ body, size: 4 }))).toEqual(expected);
});

test.each([
  [{ body: "%x = OpFunctionCall %void %main; %result = OpUndef %u" }, "malformed", "recursion"],
  [{ declarations: "%long = OpTypeInt 64 0", body: "%result = OpUConvert %long %u_1" }, "unsupported", "64 bits"],
  [
    {
      decorations: "OpDecorate %shared Block; OpMemberDecorate %shared 0 Offset 0",
      declarations: `%shared = OpTypeStruct %u; %p_shared = OpTypePointer Workgroup %shared
        %a = OpVariable %p_shared Workgroup; %b = OpVariable %p_shared Workgroup`,
      body: "OpCopyMemory %a %b; %result = OpUndef %u",
    },
    "unsupported",
    "aliases another block",
  ],
  [{ body: "OpEmitVertex; %result = OpUndef %u" }, "unsupported", "OpEmitVertex"],
  [{ body: "%result = OpCompositeExtract %u %u_1 0" }, "malformed", "spirv-val"],
  [{ body: "%result = OpIAdd %u %late %u_1; %late = OpIAdd %u %u_1 %u_1" }, "malformed", "before every use"],
])("%j is refused", (parts, code, message) => {
  expect(() => outcomeOf(parts)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
});
