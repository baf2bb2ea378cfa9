import { check, compile, passes } from "@nanoshade/compiler";
import { pipeline } from "@nanoshade/pipeline";
import { assemble, disassemble } from "@nanoshade/spirv-format";
import { describe, expect, test } from "vitest";
import { generateWgsl } from "./generate/program.ts";
import { reduce } from "./reduce.ts";
import { shrinkingSpirv } from "./reduce-spirv.ts";

const SHADER = `
  struct Data { scale: f32, counts: array<u32, 4> }
  @group(0) @binding(0) var<storage, read_write> data: Data;
  fn twice(x: f32) -> f32 { return x * 2; }
  @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    for (var i = 0u; i < lane; i++) {
      if data.scale > 1 { data.counts[i] = reverseBits(lane + i); } else { data.scale = twice(data.scale); }
    }
  }
  @fragment fn other() -> @location(0) vec4f { return vec4(twice(1)); }`;

const isValid = (shader) => check(shader).every(({ severity }) => severity !== "error");

describe("WGSL", () => {
  const hasFault = (source) => source.includes("reverseBits");

  test("asks only about valid shaders, and keeps little but the fault", async () => {
    const asked = [];
    const reduced = await reduce(SHADER, async (source) => asked.push(source) && hasFault(source));
    expect(asked.filter((source) => !isValid(source))).toEqual([]);
    expect(reduced).toContain("reverseBits");
    expect(reduced.trimEnd().split("\n").length).toBeLessThanOrEqual(5);
  });

  test("reports progress, and stops when told to with the smallest so far", async () => {
    const stopper = new AbortController();
    const seen = [];
    const onProgress = (progress) => seen.push(progress) === 8 && stopper.abort();
    const reduced = await reduce(SHADER, hasFault, { signal: stopper.signal, onProgress });
    expect(seen.map(({ tests }) => tests)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect([seen[0].shader, seen[7].shader]).toEqual([SHADER, reduced]);
    expect(reduced.length).toBeLessThan(SHADER.length);
  });

  test("takes an invalid shader only if told to", async () => {
    const broken = SHADER.replace("x * 2", "x * missing");
    const complains = (source) => check(source).some(({ message }) => message.includes("'missing'"));
    await expect(reduce(broken, complains)).rejects.toMatchObject({ name: "CompileError" });
    expect((await reduce(broken, complains, { staysValid: false })).length).toBeLessThan(50);
  });

  test("refuses a shader that does not show the fault", async () => {
    await expect(reduce(SHADER, () => false)).rejects.toThrow("nothing to reduce");
  });
});

describe("SPIR-V", () => {
  const has = (pattern) => (words) => pattern.test(disassemble(words));
  const opcodesOf = (words) => disassemble(words).match(/(?<= )Op\w+/g);

  test("takes the fault out of its loop and its if, and leaves no other code", async () => {
    const { output } = compile(SHADER, { to: "spirv", debug: true });
    const opcodes = opcodesOf(await reduce(new Uint8Array(output.buffer), has(/OpBitReverse/)));
    const inBodies = opcodes
      .slice(opcodes.indexOf("OpFunction"))
      .filter((opcode) => !/Function|Label|Return/.test(opcode));
    expect(inBodies).toEqual(["OpBitReverse"]);
    expect(opcodes.filter((opcode) => /Line|String/.test(opcode))).toEqual([]);
    expect(opcodes.length).toBeLessThan(25);
  });

  test("keeps what a trip through WGSL would lose, in a module that we cannot translate", async () => {
    const module = assemble(`
      OpCapability Shader
      OpCapability Float64
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %bool = OpTypeBool
      %f64 = OpTypeFloat 64
      %one = OpConstant %f64 1
      %main = OpFunction %void None %fn
      %entry = OpLabel
      %two = OpFAdd %f64 %one %one
      %less = OpFOrdLessThan %bool %one %two
      OpSelectionMerge %end None
      OpBranchConditional %less %then %end
      %then = OpLabel
      %four = OpFMul %f64 %two %two
      OpBranch %end
      %end = OpLabel
      %either = OpPhi %f64 %two %entry %four %then
      %rest = OpFRem %f64 %either %one
      OpReturn
      OpFunctionEnd`);
    const opcodes = opcodesOf(await reduce(module, has(/OpPhi.*OpFRem/s)));
    expect(opcodes.filter((opcode) => /^OpF[A-Z]|Phi|Merge/.test(opcode))).toEqual(["OpPhi", "OpFRem"]);
  });

  test("puts a block after one that has come to dominate it", async () => {
    const module = assemble(`
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %bool = OpTypeBool
      %yes = OpConstantTrue %bool
      %main = OpFunction %void None %fn
      %entry = OpLabel
      OpSelectionMerge %end None
      OpBranchConditional %yes %then %end
      %end = OpLabel
      %second = OpLogicalOr %bool %yes %yes
      OpReturn
      %then = OpLabel
      %first = OpLogicalAnd %bool %yes %yes
      OpBranch %end
      OpFunctionEnd`);
    const reduced = await reduce(module, has(/^(?=.*OpLogicalAnd)(?=.*OpLogicalOr)/s));
    expect(opcodesOf(reduced).filter((opcode) => /Logical|Label/.test(opcode))).toEqual([
      "OpLabel",
      "OpLogicalAnd",
      "OpLogicalOr",
    ]);
  });

  test("every edit leaves a module that reads and verifies, whatever the answers", () => {
    let versions = 0;
    for (let seed = 0; seed < 4; seed++) {
      const edits = shrinkingSpirv(compile(generateWgsl(seed), { to: "spirv" }).output);
      for (let next = edits.next(false), asked = 0; !next.done && asked < 40; next = edits.next(++asked % 7 === seed)) {
        pipeline(passes.readSpirv).run(next.value, { verify: true });
        versions++;
      }
    }
    expect(versions).toBeGreaterThan(100);
  });
});
