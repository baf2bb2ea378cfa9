import { describe, expect, it } from "vitest";
import { assemble } from "./assemble.ts";
import { Capability, Op, opcodeCapability } from "./generated/enums.ts";
import { verifyStructure } from "./verify.ts";

const sound = assemble('OpName %2 "b"  %1 = OpTypeVoid  %2 = OpTypeBool');

describe("verifyStructure", () => {
  it("accepts a use ahead of its definition", () => {
    expect(() => verifyStructure(sound)).not.toThrow();
  });

  it.each([
    [sound.with(1, 0x10700), "SPIR-V 1.7 is not a known version"],
    [sound.with(3, 0xffffffff), "the id bound, 4294967295, is not between 1 and 4194303"],
    [sound.with(4, 1), "the header's reserved word is not zero"],
    [sound.with(3, 2), "OpName at word 5 has the id 2, but the module's bound is 2"],
    [sound.with(6, 0), "OpName at word 5 has the id 0"],
    [sound.with(7, 0x61616161), "OpName at word 5 has a string that does not end"],
    [sound.with(8, 0x2ffff), "opcode 65535 at word 8 is not a known instruction"],
    [sound.with(11, 1), "OpTypeBool at word 10 defines %1 a second time"],
    [assemble("OpBranch %1"), "OpBranch at word 5 uses %1, which is never defined"],
    [assemble("OpReturn !1"), "OpReturn at word 5 has too many operands"],
    [assemble("%1 = OpTypeInt !32"), "OpTypeInt at word 5 lacks its integer operand"],
    [assemble("OpCapability !999"), "OpCapability at word 5 has the unknown Capability 999"],
    [assemble("OpSelectionMerge %1 !4"), "has an unknown bit in the SelectionControl mask 0x00000004"],
    [assemble("%1 = OpTypeVoid  %2 = OpConstant %1 !0"), "needs an integer or float type"],
    [assemble("%1 = OpTypeInt 64 0  %2 = OpConstant %1 !0"), "ends inside a 64-bit number"],
    [assemble('%1 = OpExtInstImport "GLSL.std.450"  %2 = OpExtInst %1 %1 37 %1'), "lacks its id operand"],
  ])("refuses fault %#", (words, message) => {
    expect(() => verifyStructure(words)).toThrow(message);
  });
});

describe("opcodeCapability", () => {
  it("has the Vulkan capability, and nothing where Shader is enough", () => {
    expect(opcodeCapability[Op.ImageQuerySize]).toBe(Capability.ImageQuery);
    expect(opcodeCapability[Op.GroupNonUniformIAdd]).toBe(Capability.GroupNonUniformArithmetic);
    expect(opcodeCapability[Op.DemoteToHelperInvocation]).toBe(Capability.DemoteToHelperInvocation);
    for (const opcode of [Op.FAdd, Op.Transpose, Op.BitReverse]) expect(opcodeCapability[opcode]).toBeUndefined();
  });
});
