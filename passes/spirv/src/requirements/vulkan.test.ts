import { compile } from "nanoshade";
import { assemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { vulkanRequirements } from "./vulkan.ts";

const requirementsOf = (source, options) => vulkanRequirements(compile(source, { to: "spirv", ...options }).output);
const compute = (body) => `@compute @workgroup_size(1) fn main() { ${body} }`;
const storage = (type, access = "read_write") => `@group(0) @binding(0) var<storage, ${access}> b: ${type};`;
const image = (format, access) => `@group(0) @binding(0) var t: texture_storage_2d<${format}, ${access}>;`;

test.each([
  [storage("u32") + compute("b = 1;"), []],
  [`enable f16; ${storage("f16")} ${compute("b += 1;")}`, ["shaderFloat16", "storageBuffer16BitAccess"]],
  [
    "enable f16; @fragment fn main(@location(0) c: vec4h) -> @location(0) vec4h { return c * 0.5h; }",
    ["shaderFloat16"],
  ],
  [
    `enable f16, subgroups; ${compute("var x = vec2h(); x = subgroupAdd(x);")}`,
    ["shaderFloat16", "shaderSubgroupExtendedTypes"],
  ],
  [`enable f16, subgroups; ${compute("var x = 1h; x = f16(subgroupBroadcast(f32(x), 1));")}`, ["shaderFloat16"]],
  ["@fragment fn main(@builtin(sample_index) n: u32) {}", ["sampleRateShading"]],
  [`${storage("u32")} fn f() { b = 1; } @fragment fn main() { f(); }`, ["fragmentStoresAndAtomics"]],
  [`${storage("u32")} @fragment fn main() -> @location(0) u32 { return b; }`, ["fragmentStoresAndAtomics"]],
  [`${storage("atomic<u32>")} @fragment fn main() { atomicAdd(&b, 1); }`, ["fragmentStoresAndAtomics"]],
  [
    `${image("r32uint", "write")} @fragment fn main() { textureStore(t, vec2(0), vec4(1)); }`,
    ["fragmentStoresAndAtomics"],
  ],
  [`${image("r32uint", "read")} @fragment fn main() -> @location(0) vec4u { return textureLoad(t, vec2(0)); }`, []],
  [`${storage("u32", "read")} @fragment fn main() -> @location(0) u32 { return b; }`, []],
  [`${storage("u32")} @fragment fn other() {} ${compute("b = 1;")}`, []],
  [
    image("bgra8unorm", "write") + compute("textureStore(t, vec2(0), vec4f());"),
    ["shaderStorageImageWriteWithoutFormat"],
  ],
  [
    `enable dual_source_blending;
     struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
     @fragment fn main() -> Out { return Out(); }`,
    ["dualSrcBlend"],
  ],
])("%s", (source, features) => {
  expect(requirementsOf(source).features).toEqual(features);
});

test.each([
  ["x: vec3f, y: f32, z: array<vec4f, 2>, m: mat3x3f", false],
  ["a: Small, @align(16) y: f32", false],
  ["x: vec4f, a: Small", false],
  ["a: Small, y: f32", true],
  ["x: f32, a: Small", true],
  ["x: array<f32, 4>", true],
  ["x: array<array<vec2f, 2>, 2>", true],
  ["m: mat2x2f", true],
  ["m: array<mat4x2f, 2>", true],
])("a uniform buffer of %s needs the standard layout: %s", (members, isNeeded) => {
  const source = `struct Small { x: f32 } struct U { ${members} }
    @group(0) @binding(0) var<uniform> u: U; ${compute("let copy = u;")}`;
  expect(requirementsOf(source).features).toEqual(isNeeded ? ["uniformBufferStandardLayout"] : []);
});

test("a workgroup size that can be set needs maintenance4 only where it is written with ids", () => {
  const source = "override n = 1; @compute @workgroup_size(n) fn main() {}";
  expect(requirementsOf(source).features).toEqual([]);
  expect(requirementsOf(source, { spirvVersion: "1.6" }).features).toEqual(["maintenance4"]);
});

test("lists capabilities and extensions by name", () => {
  expect(requirementsOf("@fragment fn main() { discard; }")).toEqual({
    features: ["shaderDemoteToHelperInvocation"],
    capabilities: ["DemoteToHelperInvocation", "Shader"],
    extensions: ["SPV_EXT_demote_to_helper_invocation"],
  });
});

test.each([
  [
    "OpCapability VulkanMemoryModel OpCapability VulkanMemoryModelDeviceScope",
    ["vulkanMemoryModel", "vulkanMemoryModelDeviceScope"],
  ],
  ["OpCapability QuadControlKHR OpCapability FloatControls2", ["shaderFloatControls2", "shaderQuadControl"]],
  ["OpCapability WorkgroupMemoryExplicitLayoutKHR", ["workgroupMemoryExplicitLayout"]],
  ["OpCapability DenormPreserve OpCapability RoundingModeRTZ", []],
  ["OpExecutionMode %1 MaximallyReconvergesKHR", ["shaderMaximalReconvergence"]],
  ["OpExecutionMode %1 SubgroupUniformControlFlowKHR", ["shaderSubgroupUniformControlFlow"]],
  ["OpTerminateInvocation", ["shaderTerminateInvocation"]],
  ["%2 = OpVariable %1 Workgroup %3", ["shaderZeroInitializeWorkgroupMemory"]],
  ["%1 = OpTypeInt 32 0 %2 = OpGroupNonUniformBroadcast %1 %3 %4 %5", ["subgroupBroadcastDynamicId"]],
])("knows what %s needs", (instructions, features) => {
  expect(vulkanRequirements(assemble(instructions)).features).toEqual(features);
});
