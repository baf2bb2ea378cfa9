import { CompileError } from "@nanoshade/pipeline";
import { describe, expect, it } from "vitest";
import { assemble } from "./assemble.ts";
import { decode } from "./decode.ts";
import { Glsl, MAGIC, Op } from "./generated/enums.ts";

const head = (opcode: number, length: number): number => (length << 16) | opcode;
const body = (text: string): number[] => [...assemble(text).subarray(5)];

function errorOf(text: string): string {
  try {
    assemble(text);
  } catch (error) {
    if (error instanceof CompileError) return error.message;
    throw error;
  }
  return "accepted";
}

describe("assemble", () => {
  it("writes a header, and puts the result after its type", () => {
    expect([...assemble("%int = OpTypeInt 32 1  %one = OpConstant %int -1")]).toEqual([
      ...[MAGIC, 0x10300, 0, 3, 0],
      ...[head(Op.TypeInt, 4), 1, 32, 1],
      ...[head(Op.Constant, 4), 1, 2, 0xffffffff],
    ]);
  });

  it("keeps numeric ids, and gives names the numbers left over", () => {
    expect(body("%s = OpTypeStruct %t %3 %u %1")).toEqual([head(Op.TypeStruct, 6), 2, 4, 3, 5, 1]);
  });

  it("takes the version from the option, or else from a leading comment", () => {
    const text = "; SPIR-V\n; Version: 1.5\nOpNop";
    expect(decode(assemble(text)).version).toBe("1.5");
    expect(decode(assemble(text, { version: "1.0" })).version).toBe("1.0");
    expect(decode(assemble("OpNop\n; Version: 1.5")).version).toBe("1.3");
  });

  it("orders a mask's parameters by bit, however the mask is spelled", () => {
    expect(body("OpStore %1 %2 MakePointerAvailable|Aligned 16 %3")).toEqual([head(Op.Store, 6), 1, 2, 10, 16, 3]);
  });

  it("sizes a switch's literals by its selector", () => {
    const words = body("%1 = OpTypeInt 64 1  %2 = OpUndef %1  OpSwitch %2 %3 -2 %4");
    expect(words.slice(-6)).toEqual([head(Op.Switch, 6), 2, 3, 0xfffffffe, 0xffffffff, 4]);
  });

  it("knows extended instructions by name, and aliases", () => {
    expect(body('%1 = OpExtInstImport "GLSL.std.450"  %2 = OpExtInst %3 %1 Sqrt %4').at(-2)).toBe(Glsl.Sqrt);
    expect(body("OpDemoteToHelperInvocationEXT")).toEqual([head(Op.DemoteToHelperInvocation, 1)]);
  });

  it("takes raw words in place of operands", () => {
    expect(body("OpDecorate %1 !9999 7 %2")).toEqual([head(Op.Decorate, 5), 1, 9999, 7, 2]);
  });

  it("is not misled by a byte order mark, line endings, comments or what strings hold", () => {
    const expected = body('OpName %a "; OpNop"\nOpNop');
    expect(body('\uFEFF; "\rOpName %__proto__ "; Op\\Nop";x\r\nOpNop; end')).toEqual(expected);
  });

  it.each([
    ["OpNop\n  OpFoo", "2:3: expected a known instruction, found 'OpFoo'"],
    ["void main() {}", "1:1: expected an instruction, found 'void'"],
    ["%a =", "1:4: expected an instruction after '='"],
    ["a = OpLabel", "1:1: expected an id such as %name, found 'a'"],
    ["OpLabel", "1:1: OpLabel has a result: write %name = OpLabel"],
    ["%a = OpReturn", "1:1: OpReturn has no result"],
    ["%a = OpLabel\n%a = OpLabel", "2:1: %a is defined twice"],
    ["OpStore %a\nOpNop", "1:1: OpStore lacks its id operand"],
    ["%a = OpPhi %t %b", "1:6: OpPhi lacks its id operand"],
    ["OpBranch %a %b", "1:13: expected the next instruction, found '%b'"],
    ["OpCapability constructor", "1:14: expected a name from Capability, found 'constructor'"],
    ["OpStore %a %b Volatile|Odd", "1:15: expected names from MemoryAccess, joined by '|', found 'Volatile|Odd'"],
    ["%a = OpTypeInt -1 0", "1:16: expected a number that fits a 32-bit unsigned integer, found '-1'"],
    ["%a = OpConstant %t 1", "1:20: this number needs an integer or float type, declared before it"],
    ["%a = OpSpecConstantOp %t Store", "1:26: expected an operation that gives a value, found 'Store'"],
    ["OpName %a b", "1:11: expected a quoted string, found 'b'"],
    ['OpName %a "b\\"', "1:11: this string has no closing quote"],
    ['OpName %a "\0"', "1:11: a string cannot hold a null character"],
  ])("locates the fault in %j", (text, message) => {
    expect(errorOf(text)).toBe(message);
  });

  it("refuses an instruction that is too long for its length field", () => {
    expect(assemble(`%s = OpTypeStruct${" %m".repeat(65_533)}`)[5]).toBe(0xffff0000 + Op.TypeStruct);
    expect(errorOf(`%s = OpTypeStruct${" %m".repeat(65_534)}`)).toContain("at most 65535 words");
  });
});

it.each(["2.0", "1", "x", 1.3])("refuses the version %j", (version) => {
  expect(() => assemble("OpCapability Shader", { version })).toThrow("'version' must be a string from");
});

it("says what it takes, if it is given bytes", () => {
  expect(() => assemble(new Uint8Array(4))).toThrow("assembly must be a string");
});
