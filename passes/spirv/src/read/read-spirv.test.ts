import { compile, pipeline } from "nanoshade";
import { printGraph } from "nanoshade/ir";
import { assemble } from "nanoshade/spirv";
import { describe, expect, test } from "vitest";
import { errorOf, validWgsl, wordsAfter } from "../../../../test/support/reading.ts";
import { assemblyOf, fixture } from "../../../../test/support/spirv-fixture.ts";
import { readSpirv } from "./read-spirv.ts";

const WORD = "%p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0";
const DOUBLE = { body: `${WORD}\n%old = OpLoad %uint %p\n%new = OpIMul %uint %old %uint_2\nOpStore %p %new` };

test("nests a value that is used once, unless it would move past a store", () => {
  const shader = {
    annotations: 'OpName %old "old"',
    declarations: "%x = OpVariable %_ptr_Private_float Private\n%y = OpVariable %_ptr_Private_float Private",
    body: `
      %old = OpLoad %float %y
      %a = OpLoad %float %x
      %b = OpFMul %float %a %float_2
      OpStore %y %b
      OpStore %x %old`,
  };
  expect(printGraph(pipeline(readSpirv).run(fixture(shader), { verify: true }).output)).toMatch(
    /let old = y;?\s+y = x \* 2\.0;?\s+x = old/,
  );
});

describe("gives the same WGSL", () => {
  const words = fixture(DOUBLE);
  const expected = validWgsl(words);

  test.each(["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"])("for version %s", (version) => {
    expect(validWgsl(fixture({ ...DOUBLE, version }))).toBe(expected);
  });

  test("for bytes in either order, wherever they start", () => {
    const bytes = Uint8Array.of(0, ...new Uint8Array(words.buffer)).subarray(1);
    expect(validWgsl(bytes)).toBe(expected);
    expect(validWgsl(bytes.map((_, i) => bytes[i ^ 3]))).toBe(expected);
  });

  test("for the largest bound", () => {
    expect(validWgsl(words.with(3, 0x3fffff))).toBe(expected);
  });

  test("with debug and non-semantic instructions", () => {
    const text = assemblyOf({ body: DOUBLE.body.replaceAll("\n", "\nOpLine %file 3 1\nOpNoLine\n") })
      .replace("OpMemoryModel", '%notes = OpExtInstImport "NonSemantic.Notes"\n$&')
      .replace("OpName", '%file = OpString "a.comp"\nOpSource GLSL 450 %file "void main() {}"\n$&')
      .replace("OpStore", "%note = OpExtInst %void %notes 1 %new %file\n$&");
    expect(validWgsl(assemble(text))).toBe(expected);
  });
});

test("reads a BufferBlock as a storage buffer", () => {
  const text = assemblyOf(DOUBLE).replaceAll("StorageBuffer", "Uniform").replace(" Block", " BufferBlock");
  expect(validWgsl(assemble(text))).toContain("var<storage, read_write> buffer");
});

describe("a name", () => {
  const named = (name) => ({
    annotations: `OpName %kept ${name}\nOpName %Words ${name}\nOpMemberName %Words 0 ${name}`,
    declarations: "%kept = OpVariable %_ptr_Private_uint Private %uint_7",
    body: `${WORD}\n%x = OpLoad %uint %kept\nOpStore %p %x`,
  });

  test.each([
    ["größe", "größe"],
    ["constructor", "constructor"],
    ["__proto__", "proto__"],
    ["loop", "loop_"],
    ["2d", "v2d"],
    ["x; } fn evil() { /* <b>", "x_fn_evil_b_"],
  ])("%j becomes %s", (name, printed) => {
    expect(validWgsl(fixture(named(`"${name}"`)))).toContain(`var<private> ${printed}: u32 = 7u;`);
    expect(wordsAfter(named(`"${name}"`), [0])).toEqual([7]);
  });

  test("is cut at 1,024 bytes", () => {
    expect(validWgsl(fixture(named(`"${"x".repeat(9000)}"`)))).toMatch(/<private> x{1024}:/);
  });

  test("of an entry point that has to change is reported", () => {
    const { renamed } = compile(assemble(assemblyOf({}).replace('%main "main"', '%main "fn"')), { to: "wgsl" });
    expect(renamed).toEqual([{ kind: "entry-point", from: "fn", to: "fn_" }]);
  });
});

describe("a malformed module", () => {
  test("is an error wherever it is cut", () => {
    const bytes = new Uint8Array(fixture(DOUBLE).buffer);
    for (let length = 0; length < bytes.length; length++)
      expect(errorOf(bytes.subarray(0, length))).toMatch(/^malformed-spirv: .*truncated/);
  });

  test.each([
    [0x400000, "the id bound, 4194304, is over 4194303"],
    [3, "is outside the module's bound of 3"],
  ])("with a bound of %i", (bound, message) => {
    expect(errorOf(fixture(DOUBLE).with(3, bound))).toContain(message);
  });

  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ["OpIAdd", /%\d+ is not defined before it is used/, "%x = OpIAdd %uint %y %uint_1\n%y = OpNot %uint %uint_1"],
    ["OpIAdd", /%\d+ is not a value/, "%x = OpIAdd %uint %uint %uint_1"],
    ["OpFAdd", /it cannot take u32/, "%x = OpFAdd %float %uint_1 %uint_1"],
    ["OpFNegate", /the result is f32, and should be vec2<f32>/, "%x = OpFNegate %v2float %float_1"],
    ["OpStore", /the stored value is f32, and should be u32/, `${WORD}\nOpStore %p %float_1`],
    ["OpCompositeExtract", /f32 has no part 0/, "%x = OpCompositeExtract %float %float_1 0"],
    ["OpBranch", /it names the first block/, "OpBranch %entry\n%next = OpLabel"],
    ["OpSwitch", /two cases have the same value/, "OpSwitch %uint_1 %a 1 %a 1 %a\n%a = OpLabel"],
    ["OpPhi", /it lacks a value for a block/, "OpBranchConditional %true %a %b\n%a = OpLabel\nOpBranch %b\n%b = OpLabel\n%x = OpPhi %uint %uint_1 %a"],
    ["OpNot", /does not dominate/, "OpBranchConditional %true %a %b\n%a = OpLabel\n%x = OpNot %uint %uint_1\nOpBranch %b\n%b = OpLabel\n%y = OpNot %uint %x"],
  ])("names the %s that says %s", (instruction, problem, body) => {
    const error = errorOf(fixture({ body }));
    expect(error).toMatch(new RegExp(`^malformed-spirv: invalid SPIR-V: .* \\(${instruction}, in function 'main'\\)$`));
    expect(error).toMatch(problem);
  });
});
