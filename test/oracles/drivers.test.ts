import { assemble } from "@nanoshade/spirv-format";
import { afterAll, describe, expect, it } from "vitest";
import type { BoundBuffer } from "../support/compute.ts";
import { Dawn } from "../support/dawn.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { openVulkan } from "../support/vulkan.ts";

const buffer = (group: number, binding: number, usage: BoundBuffer["usage"], ...words: number[]): BoundBuffer => ({
  group,
  binding,
  usage,
  data: new Uint8Array(Uint32Array.from(words).buffer),
});
const wordsOf = (results: Uint8Array[]): number[][] => results.map((bytes) => [...new Uint32Array(bytes.buffer)]);

describe("Dawn", async () => {
  const validator = await Dawn.open("null");
  const runner = await Dawn.open("lavapipe");
  afterAll(() => {
    validator.close();
    runner.close();
  });

  it("has every feature", async () => {
    expect(await validator.validate("enable f16, subgroups, clip_distances, dual_source_blending;")).toEqual([]);
  });

  it("locates an error", async () => {
    const messages = await validator.validate("\nconst a: u32 = -1;");
    expect(messages).toMatchObject([{ severity: "error", line: 2, column: 16 }]);
  });

  const source = `
    @group(0) @binding(0) var<uniform> base: u32;
    @group(0) @binding(1) var<storage> unused: u32;
    @group(0) @binding(2) var<storage> step: u32;
    @group(2) @binding(0) var<storage, read_write> results: array<u32>;
    override scale: u32;
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      results[id.y] = (base + step * id.y) * scale;
    }`;
  const buffers = [
    buffer(2, 0, "storage", 9, 9, 9),
    buffer(0, 0, "uniform", 5),
    buffer(0, 1, "storage", 7),
    buffer(0, 2, "storage", 1),
  ];
  const job = { source, entryPoint: "main", workgroups: [1, 2, 1], buffers } as const;

  it("runs a job with overrides, an unused buffer and an empty group", async () => {
    expect(wordsOf(await runner.run({ ...job, constants: { scale: 10 } }))).toEqual([[50, 60, 9], [5], [7], [1]]);
  });

  it("throws when a job cannot run", async () => {
    await expect(runner.run(job)).rejects.toThrow("scale");
    await expect(runner.run({ ...job, constants: { scale: 1 }, buffers: buffers.slice(0, 3) })).rejects.toThrow("Dawn");
  });
});

describe("Vulkan", () => {
  const vulkan = openVulkan();
  afterAll(() => vulkan.close());

  // Stores { int, float, flag ? 1 : 0, float(half) }, all from specialization constants.
  const words = assemble(`
    OpCapability Shader  OpCapability Float16  OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"  OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %Out Block  OpDecorate %out DescriptorSet 1  OpDecorate %out Binding 3
    ${[0, 1, 2, 3].map((member) => `OpMemberDecorate %Out ${member} Offset ${4 * member}`).join("\n")}
    OpDecorate %i SpecId 0  OpDecorate %f SpecId 7  OpDecorate %b SpecId 2  OpDecorate %h SpecId 3
    %void = OpTypeVoid  %signature = OpTypeFunction %void  %bool = OpTypeBool
    %int = OpTypeInt 32 1  %float = OpTypeFloat 32  %half = OpTypeFloat 16
    %Out = OpTypeStruct %int %float %int %float
    %pointer = OpTypePointer StorageBuffer %Out  %out = OpVariable %pointer StorageBuffer
    %zero = OpConstant %int 0  %one = OpConstant %int 1
    %i = OpSpecConstant %int 4  %f = OpSpecConstant %float 1  %b = OpSpecConstantFalse %bool  %h = OpSpecConstant %half 1
    %main = OpFunction %void None %signature  %entry = OpLabel
    %flag = OpSelect %int %b %one %zero  %wide = OpFConvert %float %h
    %value = OpCompositeConstruct %Out %i %f %flag %wide
    OpStore %out %value  OpReturn  OpFunctionEnd`);
  const buffers = [buffer(1, 3, "storage", 9, 9, 9, 9)];
  const job = { words, entryPoint: "main", workgroups: [1, 1, 1], buffers } as const;

  it("runs a module, and leaves the job's buffers alone", () => {
    expect(openSpirvTools().validate(words)).toBeUndefined();
    expect(wordsOf(vulkan.run(job))).toEqual([[4, 0x3f800000, 0, 0x3f800000]]);
    expect(wordsOf([buffers[0].data])).toEqual([[9, 9, 9, 9]]);
  });

  it("sets specialization constants by SpecId, each in its own type", () => {
    const results = vulkan.run({ ...job, specialization: { 0: -2, 7: 0.5, 2: 1, 3: -2 } });
    expect(wordsOf(results)).toEqual([[0xfffffffe, 0x3f000000, 1, 0xc0000000]]);
  });

  it("refuses a job that is wrong before the driver sees it", () => {
    expect(() => vulkan.run({ ...job, entryPoint: "other" })).toThrow("no compute entry point 'other'");
    expect(() => vulkan.run({ ...job, buffers: [...buffers, ...buffers] })).toThrow("given twice");
    expect(() => vulkan.run({ ...job, specialization: { 1: 0 } })).toThrow("no constant has SpecId 1");
    expect(() => vulkan.run({ ...job, specialization: { 0: 0.5 } })).toThrow("0.5 does not fit");
  });
});
