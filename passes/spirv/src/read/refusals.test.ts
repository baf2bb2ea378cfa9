import { compile } from "nanoshade";
import { describe, expect, test } from "vitest";
import { errorOf, lines, validWgsl } from "../../../../test/support/reading.ts";
import { bound, fixture } from "../../../../test/support/spirv-fixture.ts";

const image = (operands) => ({
  annotations: bound("image", 1),
  declarations: `%Image = OpTypeImage %float ${operands}\n%image = OpVariable %_ptr_UniformConstant_Image UniformConstant`,
  body: "%loaded = OpLoad %Image %image",
});

const WORD = "%p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0";

// biome-ignore format: a table reads best with a row to a line
test.each([
  ["64-bit floats", "OpFConvert", { declarations: "%double = OpTypeFloat 64", body: "%x = OpFConvert %double %float_1" }],
  ["8-bit integers", "OpUConvert", { declarations: "%byte = OpTypeInt 8 0", body: "%x = OpUConvert %byte %uint_1" }],
  ["the Geometry stage", "OpEntryPoint", { stage: "Geometry" }],
  ["the execution mode PixelCenterInteger", "OpExecutionMode", { stage: "Fragment", annotations: "OpExecutionMode %main PixelCenterInteger" }],
  ["a texel buffer", "OpLoad", image("Buffer 0 0 0 1 Unknown")],
  ["an input attachment", "OpLoad", image("SubpassData 0 0 0 2 Unknown")],
  ["an image that would be a texture_1d_array", "OpLoad", image("1D 0 1 0 1 Unknown")],
  ["a storage image without a format, unless the option 'storageFormat' gives one for f32", "OpLoad", image("2D 0 0 0 2 Unknown")],
  ["the built-in PointCoord", "OpLoad", { stage: "Fragment", annotations: "OpDecorate %v BuiltIn PointCoord", declarations: "%v = OpVariable %_ptr_Input_v2float Input", body: "%x = OpLoad %v2float %v" }],
  ["OpAtomicFAddEXT", "OpAtomicFAddEXT", { body: `${WORD}\n%x = OpAtomicFAddEXT %float %p %uint_1 %uint_0 %float_1` }],
  ["the instruction InterpolateAtCentroid of GLSL.std.450", "OpExtInst", { body: "%x = OpExtInst %float %glsl InterpolateAtCentroid %float_1" }],
  ["a control barrier of Subgroup scope", "OpControlBarrier", { body: "OpControlBarrier %uint_3 %uint_3 %uint_0" }],
  ["the group operation InclusiveScan for subgroupMin", "OpGroupNonUniformUMin", { body: "%x = OpGroupNonUniformUMin %uint %uint_3 InclusiveScan %uint_1" }],
  ["a workgroup of over 4294967295 invocations", "OpEntryPoint", { annotations: "OpExecutionMode %main LocalSize 65536 65536 1" }],
  ["OpUntypedVariableKHR", "OpLoad", { declarations: "%Any = OpTypeUntypedPointerKHR Private\n%v = OpUntypedVariableKHR %Any Private %uint", body: "%x = OpLoad %uint %v" }],
  ["recursion", "OpFunctionCall", { body: "%x = OpFunctionCall %void %main" }],
])("refuses %s, and names %s and its function", (feature, instruction, parts) => {
  expect(errorOf(fixture(parts))).toBe(`inexpressible: WGSL cannot express ${feature} (${instruction}, in function 'main')`);
});

test("a vendor's type is refused by its name, and a vendor's instruction by that of its extension", () => {
  const tensor = { declarations: "%Tensor = OpTypeTensorARM %float", body: "%x = OpUndef %Tensor" };
  expect(errorOf(fixture(tensor))).toContain("cannot express OpTypeTensorARM (OpUndef, in function 'main')");
  const shuffle = {
    annotations: 'OpExtension "SPV_INTEL_subgroups"',
    body: "%x = OpSubgroupShuffleINTEL %uint %uint_1 %uint_0",
  };
  expect(errorOf(fixture(shuffle))).toContain("cannot express an instruction of SPV_INTEL_subgroups (opcode 5571");
});

test.each([
  ["a global", { declarations: "%v = OpVariable %_ptr_Private_uint Workgroup" }],
  ["an input", { declarations: "%v = OpVariable %_ptr_Input_uint Output" }],
  ["a sampler", { declarations: "%Sampler = OpTypeSampler\n%v = OpVariable %_ptr_UniformConstant_Sampler Private" }],
  ["no pointer", { declarations: "%Sampler = OpTypeSampler\n%v = OpVariable %Sampler UniformConstant" }],
  ["a local", { body: "%v = OpVariable %_ptr_Private_uint Function" }],
])("a variable has the storage class of its type: %s", (_, parts) => {
  expect(errorOf(fixture(parts))).toMatch(/^malformed-spirv: .*not a pointer of its storage class \(OpVariable/);
});

test("a texel cannot be an array", () => {
  const { annotations, declarations, body } = image("2D 0 0 0 1 Unknown");
  const fetch = {
    annotations,
    declarations: `${declarations}\n%List = OpTypeRuntimeArray %float\n%origin = OpConstantNull %v2int`,
    body: `${body}\n%x = OpImageFetch %List %loaded %origin`,
  };
  expect(errorOf(fixture(fetch))).toContain("the result is array<f32>, and should be a scalar or a vector");
});

test("no member can lie after an array whose length is not fixed", () => {
  const annotations = "OpDecorate %List ArrayStride 4\nOpMemberDecorate %S 0 Offset 64\nOpMemberDecorate %S 1 Offset 0";
  const declarations = "%List = OpTypeRuntimeArray %float\n%S = OpTypeStruct %float %List";
  expect(errorOf(fixture({ annotations, declarations }))).toContain("a member lies after the array");
});

test("a declaration that cannot be expressed does no harm until it is used", () => {
  const declarations = "%double = OpTypeFloat 64\n%unused = OpVariable %_ptr_Private_double Private";
  expect(validWgsl(fixture({ declarations }))).not.toContain("unused");
});

describe("an empty structure", () => {
  const EMPTY = "%Empty = OpTypeStruct\n%List = OpTypeArray %Empty %uint_2";
  const block = (members, offsets) => ({
    annotations: `${bound("data", 1)}\nOpDecorate %Data Block\nOpDecorate %List ArrayStride 16\n${offsets}`,
    declarations: `${EMPTY}\n%Data = OpTypeStruct ${members}\n%data = OpVariable %_ptr_Uniform_Data Uniform`,
  });

  test("is left out as a buffer that nothing uses, which is what removing dead members makes", () => {
    expect(validWgsl(fixture(block("", "")))).not.toContain("data");
  });

  test.each(["%Empty", "%List"])("is refused by name inside a buffer that is used: %s", (member) => {
    const parts = block(`${member} %float`, "OpMemberDecorate %Data 0 Offset 0\nOpMemberDecorate %Data 1 Offset 32");
    expect(errorOf(fixture({ ...parts, body: "%x = OpLoad %Data %data" }))).toBe(
      "inexpressible: WGSL cannot express an empty structure in the uniform space (OpLoad, in function 'main')",
    );
  });

  test("can be made, kept and copied as a value", () => {
    const declarations = `${EMPTY}\n%nothing = OpConstantComposite %Empty\n%kept = OpVariable %_ptr_Private_List Private`;
    const body =
      "%made = OpCompositeConstruct %Empty\n%both = OpCompositeConstruct %List %made %nothing\nOpStore %kept %both";
    expect(validWgsl(fixture({ declarations, body }))).toContain("kept = ");
  });
});

test("'storageFormat' gives a format to an image that has none", () => {
  const { output } = compile(fixture(image("2D 0 0 0 2 Unknown")), { to: "wgsl", storageFormat: "r32float" });
  expect(output).toContain("var image: texture_storage_2d<r32float, read>;");
});

describe("a small module that stands for a vast one", () => {
  /** `%S<n>` has 2 to the power of n + 1 words, and `%c<n>` is a constant of it. */
  const doubling = (depth, opcode, leaf) => `
    %S0 = OpTypeStruct %uint %uint
    %c0 = ${opcode} %S0 ${leaf} %uint_2
    ${lines(depth, (i) => `%S${i + 1} = OpTypeStruct %S${i} %S${i}\n%c${i + 1} = ${opcode} %S${i + 1} %c${i} %c${i}`)}
    %v = OpVariable %_ptr_Private_S${depth} Private`;
  const TOO_MANY = "composites that have too many parts to write out one by one";

  test("names the parts of a constant that doubles again and again", () => {
    const declarations = doubling(28, "OpConstantComposite", "%uint_1");
    expect(validWgsl(fixture({ declarations, body: "OpStore %v %c28" })).length).toBeLessThan(5000);
  });

  test("is refused if a large composite of overrides is used again and again", () => {
    const declarations = `%open = OpSpecConstant %uint 1\n${doubling(12, "OpSpecConstantComposite", "%open")}`;
    const body = lines(1000, () => "OpStore %v %c12");
    expect(errorOf(fixture({ annotations: "OpDecorate %open SpecId 0", declarations, body }))).toContain(TOO_MANY);
  });

  test("names a large constant that is used again and again", () => {
    const declarations = doubling(6, "OpConstantComposite", "%uint_1");
    const output = validWgsl(fixture({ declarations, body: lines(100, () => "OpStore %v %c6") }));
    expect(output.match(/S6\(|v = table;/g)).toEqual(["S6(", ...Array(100).fill("v = table;")]);
  });

  test("does not write out a zero", () => {
    const declarations = `
      %Row = OpTypeArray %uint %uint_20000
      %Grid = OpTypeArray %Row %uint_20000
      %zero = OpConstantNull %Grid
      %v = OpVariable %_ptr_Private_Grid Private`;
    const output = validWgsl(fixture({ declarations, body: "OpStore %v %zero" }));
    expect(output).toContain("v = array<array<u32, 20000>, 20000>();");
  });

  test("is refused if an array passes four gigabytes", () => {
    const declarations = "%A = OpTypeArray %v4uint %uint_4294967295\n%v = OpVariable %_ptr_Private_A Private";
    expect(errorOf(fixture({ declarations, body: "%x = OpLoad %A %v" }))).toContain(
      "a type of more than 4294967295 bytes",
    );
  });
});

test("a storage format must suit the type of the image's texels", () => {
  const binary = fixture(image("2D 0 0 0 2 Unknown"));
  expect(compile(binary, { to: "wgsl", storageFormat: "rgba8unorm" }).output).toContain("<rgba8unorm,");
  expect(() => compile(binary, { to: "wgsl", storageFormat: "r32uint" })).toThrow("'storageFormat' gives one for f32");
});

describe("an access chain as an index", () => {
  const declarations = "%A = OpTypeArray %uint %uint_2\n%a = OpVariable %_ptr_Private_A Private";
  const chain = (id, index) => `%${id} = OpAccessChain %_ptr_Private_uint %a %${index}`;

  test.each([
    ["in a cycle", `${chain("q", "p")}\n${chain("p", "q")}`],
    [
      "in a long run",
      `${chain("p0", "uint_0")}\n${lines(9000, (i) => chain(`p${i + 1}`, `p${i}`))}\n${chain("p", "p9000")}`,
    ],
  ])("is refused %s", (_, chains) => {
    expect(errorOf(fixture({ declarations, body: `${chains}\nOpStore %p %uint_1` }))).toMatch(
      /^(malformed-spirv|inexpressible): .*OpAccessChain/,
    );
  });
});

describe("early fragment tests", () => {
  const early = (parts) =>
    fixture({
      ...parts,
      stage: "Fragment",
      annotations: `OpExecutionMode %main EarlyFragmentTests\n${parts.annotations ?? ""}`,
    });
  const killer = "%killer = OpFunction %void None %thunk\n%start = OpLabel\nOpKill\nOpFunctionEnd";
  const storageImage = image("2D 0 0 0 2 R32f");

  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ["a store to a buffer", { body: `${WORD}\nOpStore %p %uint_1` }],
    ["an atomic", { body: `${WORD}\n%x = OpAtomicIAdd %uint %p %uint_1 %uint_0 %uint_1` }],
    ["a store to an image", { ...storageImage, body: `${storageImage.body}\n%at = OpCompositeConstruct %v2int %int_0 %int_0\n%texel = OpUndef %v4float\nOpImageWrite %loaded %at %texel` }],
    ["a demotion", { body: "OpDemoteToHelperInvocation" }],
    ["a discard in a callee", { declarations: killer, body: "%x = OpFunctionCall %void %killer" }],
    ["a depth output", { annotations: "OpDecorate %depth BuiltIn FragDepth", declarations: "%depth = OpVariable %_ptr_Output_float Output", body: "OpStore %depth %float_1" }],
  ])("are refused beside %s", (_, parts) => {
    expect(errorOf(early(parts))).toContain("the execution mode EarlyFragmentTests");
  });

  test.each([
    ["a buffer that is only read", { body: `${WORD}\n%x = OpLoad %uint %p` }],
    ["a discard that the entry point does not reach", { declarations: killer }],
  ])("make no difference beside %s", (_, parts) => {
    expect(validWgsl(early(parts))).toContain("@fragment");
  });
});

test("a blend index is 0 or 1", () => {
  const indexed = (name, index) => `OpDecorate %${name} Location 0\nOpDecorate %${name} Index ${index}`;
  const outputs = (first, second) =>
    fixture({
      stage: "Fragment",
      annotations: `${indexed("a", first)}\n${indexed("b", second)}`,
      declarations: "%a = OpVariable %_ptr_Output_v4float Output\n%b = OpVariable %_ptr_Output_v4float Output",
    });
  expect(validWgsl(outputs(1, 0))).toContain("@blend_src(1)");
  expect(errorOf(outputs(1, 2))).toContain("dual-source blending");
  expect(errorOf(outputs(0, 2))).toContain("dual-source blending");
});

test("NoContraction beside a default fast-math mode is malformed", () => {
  const body = "%x = OpFAdd %float %float_1 %float_1\n%y = OpIAdd %uint %uint_0 %uint_0";
  const annotations = "OpExecutionModeId %main FPFastMathDefault %float %uint_0\nOpDecorate %x NoContraction";
  expect(errorOf(fixture({ annotations, body }))).toMatch(
    /^malformed-spirv: .*NoContraction cannot stand beside the mode FPFastMathDefault/,
  );
});
