import { execFileSync } from "node:child_process";
import { assemble, disassemble } from "@nanoshade/spirv-format";
import { describe, expect, it } from "vitest";
import { oraclePath } from "../support/oracles.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { renumberIds } from "../support/spirv-words.ts";

const tools = openSpirvTools();
const PREAMBLE = "OpCapability Shader  OpMemoryModel Logical GLSL450";

describe("validate", () => {
  const library = (body: string): Uint32Array =>
    assemble(`${PREAMBLE}
      %int = OpTypeInt 32 1  %float = OpTypeFloat 32  %one = OpConstant %int 1  %signature = OpTypeFunction %int
      %f = OpFunction %int None %signature  %entry = OpLabel  ${body}  OpReturnValue %one  OpFunctionEnd`);

  it("accepts a module with no entry point", () => {
    expect(tools.validate(assemble(PREAMBLE))).toBeUndefined();
    expect(tools.validate(assemble(`${PREAMBLE}  %v = OpTypeVoid  %f = OpTypeFunction %v`))).toBeUndefined();
    expect(tools.validate(library("%sum = OpIAdd %int %one %one"))).toBeUndefined();
  });

  it("still finds the other faults of such a module", () => {
    expect(tools.validate(library("%sum = OpFAdd %float %one %one"))).toContain("FAdd");
    expect(tools.validate(library("%sum = OpIAdd %int %one %nowhere"))).toContain("defined");
    expect(tools.validate(library("").with(3, 3))).toContain("bound");
  });

  it("holds a module to Vulkan's rules", () => {
    expect(tools.validate(assemble(`OpCapability Linkage ${PREAMBLE}`))).toContain("not allowed by Vulkan 1.3");
  });

  it("allows a uniform buffer the standard layout, and no looser one", () => {
    const withStride = (stride: number): Uint32Array =>
      assemble(`${PREAMBLE}
        OpDecorate %array ArrayStride ${stride}  OpDecorate %block Block  OpMemberDecorate %block 0 Offset 0
        OpDecorate %u DescriptorSet 0  OpDecorate %u Binding 0
        %int = OpTypeInt 32 1  %two = OpConstant %int 2  %array = OpTypeArray %int %two  %block = OpTypeStruct %array
        %pointer = OpTypePointer Uniform %block  %u = OpVariable %pointer Uniform`);
    expect(tools.validate(withStride(4))).toBeUndefined();
    expect(tools.validate(withStride(6))).toContain("stride 6");
  });
});

describe("assembly text", () => {
  const run = (tool: string, args: string[], input: string | Uint32Array): Buffer =>
    execFileSync(oraclePath(`bin/${tool}`), [...args, "-o", "-", "-"], { input });
  const instructions = (binary: Uint32Array | Uint8Array): Uint32Array => renumberIds(binary).subarray(5);

  const literals = {
    "OpTypeFloat 16": "0.333251953125 -65504 0x1p-24 0x1p+16 -0x1.8p+16",
    "OpTypeFloat 16 BFloat16KHR": "1.5 0x1.02p+100",
    "OpTypeFloat 32": "0.1 -0 7.038531e-26 1e+21 3.4028235e+38 0x1.8p-140 0x1p+128 -0x1.000002p+128",
    "OpTypeFloat 64": "0.1 1.7976931348623157e+308 0x1p-1074 0x1.8p+1024",
    "OpTypeInt 8 1": "-128 0xff",
    "OpTypeInt 64 0": "18446744073709551615",
    "OpTypeInt 64 1": "-9223372036854775808",
  };
  const constants = Object.entries(literals).flatMap(([type, values], t) => [
    `%t${t} = ${type}`,
    ...values.split(" ").map((value, v) => `%c${t}_${v} = OpConstant %t${t} ${value}`),
  ]);
  const words = assemble(`
    %debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
    %older = OpExtInstImport "OpenCL.DebugInfo.100"
    %other = OpExtInstImport "NonSemantic.Other"
    OpName %t0 "a \\"quoted\\\\ ; é\nname"
    OpName %t1 !0x00485b1b
    ${constants.join("\n")}
    %a = OpExtInst %t0 %debug DebugInfoNone
    %b = OpExtInst %t0 %older DebugTypeBasic %a %a Float
    %c = OpExtInst %t0 %other 7 %a %b
    %d = OpSpecConstantOp %t0 CompositeExtract %a 1 2
    OpSwitch %c6_0 %a -1 %b`);

  it("is read by the spirv-as program", () => {
    expect(instructions(run("spirv-as", [], disassemble(words)))).toEqual(instructions(words));
  });

  it("is read from the spirv-dis program", () => {
    expect(instructions(assemble(run("spirv-dis", [], words).toString()))).toEqual(instructions(words));
  });

  it("is the same from the library as from the programs", () => {
    expect(tools.disassemble(words)).toBe(run("spirv-dis", [], words).toString());
    expect(() => tools.assemble("OpFoo")).toThrow("spirv-as: Invalid Opcode name 'OpFoo'");
  });
});
