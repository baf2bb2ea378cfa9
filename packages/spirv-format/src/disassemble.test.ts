import { CompileError } from "@nanoshade/pipeline";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assemble } from "./assemble.ts";
import { disassemble } from "./disassemble.ts";
import { Decoration, MAGIC, Op } from "./generated/enums.ts";
import { encodeString } from "./strings.ts";
import { verifyStructure } from "./verify.ts";

const LISTING = `; SPIR-V
; Version: 1.4
; Generator: 0; 0
; Bound: 16
; Schema: 0
               OpCapability Shader
          %1 = OpExtInstImport "GLSL.std.450"
               OpMemoryModel Logical GLSL450
               OpEntryPoint Vertex %main "main" %gl_Position
               OpName %main "main"
               OpDecorate %gl_Position BuiltIn Position
       %void = OpTypeVoid
          %5 = OpTypeFunction %void
      %float = OpTypeFloat 32
    %v4float = OpTypeVector %float 4
%_ptr_Output_v4float = OpTypePointer Output %v4float
 %float_n0_5 = OpConstant %float -0.5
        %int = OpTypeInt 32 1
      %int_2 = OpConstant %int 2
         %12 = OpSpecConstantOp %int IAdd %int_2 %int_2
%gl_Position = OpVariable %_ptr_Output_v4float Output
       %main = OpFunction %void None %5
         %13 = OpLabel
         %14 = OpLoad %v4float %gl_Position Volatile|Aligned 16
         %15 = OpExtInst %v4float %1 FAbs %14
               OpSwitch %int_2 %13 -1 %13
               OpFunctionEnd
`;

const instruction = (opcode: number, ...operands: number[]): number[] => [
  (((operands.length + 1) << 16) | opcode) >>> 0,
  ...operands,
];

const moduleOf = (bound: number, instructions: number[][]): Uint32Array =>
  Uint32Array.from([MAGIC, 0x10300, 0, bound, 0, ...instructions.flat()]);

const linesOf = (words: Uint32Array): string[] =>
  disassemble(words)
    .split("\n")
    .slice(5, -1)
    .map((line) => line.trim());

const namedModule = (...names: string[]): Uint32Array =>
  moduleOf(
    names.length + 1,
    names.map((name, index) => instruction(Op.Name, index + 1, ...encodeString(name))),
  );

describe("disassemble", () => {
  it("prints a listing in the style of spirv-dis", () => {
    expect(disassemble(assemble(LISTING))).toBe(LISTING);
  });

  it("keeps a name that looks like code inside its quotes", () => {
    expect(linesOf(namedModule('" OpKill \\'))).toEqual(['OpName %__OpKill__ "\\" OpKill \\\\"']);
  });

  it("prints a string with control characters as raw words", () => {
    expect(linesOf(namedModule("\x1b[H"))).toEqual(["OpName %__H !0x00485b1b"]);
  });

  it("keeps names apart from each other and from numbers", () => {
    const ids = linesOf(namedModule("a_0", "a", "a", "a_1", "6", "")).map((line) => line.split(" ")[1]);
    expect(ids).toEqual(["%a_0", "%a", "%a_1", "%a_1_0", "%_6", "%6"]);
  });

  it("keeps the names of deeply nested types short", () => {
    const types = Array.from({ length: 500 }, (_, index) => instruction(Op.TypeRuntimeArray, index + 2, index + 1));
    expect(disassemble(moduleOf(502, types)).length).toBeLessThan(500 * 200);
  });
});

describe("assembling a disassembly", () => {
  const word = fc.oneof(
    fc.integer({ min: 0, max: 0xffffffff }),
    fc.nat(0xffff),
    fc.constantFrom(0x7f800000, 0xffc00001, 0x7ff00000, 0x80000000, 0x7c00),
  );
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.stringMatching(/^[a_01"\\;\n]{0,4}$/));
  const string = text.map((value) => encodeString(value.replaceAll("\0", "")));
  const numberType = fc.constantFrom(
    ...[8, 16, 32, 64].flatMap((width) => [0, 1].map((signed) => [Op.TypeInt, width, signed])),
    ...[16, 32, 64].map((width) => [Op.TypeFloat, width]),
  );
  // Each recipe declares a type and a constant, and then names, decorates and switches on them.
  const modules = fc.array(fc.tuple(numberType, word, word, string, string), { minLength: 1 }).map((recipes) =>
    moduleOf(
      2 * recipes.length + 1,
      recipes.flatMap(([[opcode, width, ...signedness], low, high, name, semantic], index) => {
        const [type, value] = [2 * index + 1, 2 * index + 2];
        const literal = width > 32 ? [low, high] : [low];
        return [
          instruction(Op.Name, type, ...name),
          instruction(Op.DecorateString, value, Decoration.UserSemantic, ...semantic),
          instruction(opcode, type, width, ...signedness),
          instruction(Op.Constant, type, value, ...literal),
          opcode === Op.TypeInt ? instruction(Op.Switch, value, type, ...literal, type, ...literal, value) : [],
        ];
      }),
    ),
  );

  it.each([false, true])("gives the same words, with rawIds %s", (rawIds) => {
    fc.assert(
      fc.property(modules, (words) => {
        expect(assemble(disassemble(words, { rawIds }))).toEqual(words);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("damaged input", () => {
  function outcomeOf(action: () => unknown): "accepted" | "refused" {
    try {
      action();
      return "accepted";
    } catch (error) {
      if (error instanceof CompileError) return "refused";
      throw error;
    }
  }
  const words = assemble(LISTING);

  it("is accepted or refused with a CompileError, wherever it is cut", () => {
    const bytes = new Uint8Array(words.buffer);
    const binaries = Array.from(bytes, (_, length) => outcomeOf(() => disassemble(bytes.subarray(0, length))));
    // Only a cut between two instructions leaves a module.
    expect(binaries.filter((outcome) => outcome === "accepted")).toHaveLength(linesOf(words).length);
    const texts = Array.from(LISTING, (_, length) => outcomeOf(() => assemble(LISTING.slice(0, length))));
    expect(new Set(texts)).toEqual(new Set(["accepted", "refused"]));
  });

  it("survives the round trip whenever it still verifies", () => {
    const index = fc.integer({ min: 5, max: words.length - 1 });
    const outcomes = fc.sample(fc.tuple(index, fc.nat(31)), { seed: 1, numRuns: 2000 }).map(([at, bit]) => {
      const damaged = words.with(at, words[at] ^ (1 << bit));
      outcomeOf(() => disassemble(damaged));
      const outcome = outcomeOf(() => verifyStructure(damaged));
      if (outcome === "accepted") expect(assemble(disassemble(damaged, { rawIds: true }))).toEqual(damaged);
      return outcome;
    });
    expect(new Set(outcomes)).toEqual(new Set(["accepted", "refused"]));
  });
});
