/** The part of the Vulkan C API that a compute dispatch needs, for 64-bit hosts. */
import koffi, { type LibraryHandle } from "koffi";

/** Every Vulkan object, as a 64-bit integer. */
export type Handle = bigint;

type TypeSpec = Parameters<typeof koffi.pointer>[1];

const u32 = "uint32_t";
const u64 = "uint64_t";
const handle = u64;
const opaque = "void *";

// Members that a value leaves out are zero.
const struct = (members: Record<string, TypeSpec>) => koffi.struct(members);
const structPointer = (members: Record<string, TypeSpec>) => koffi.pointer(struct(members));
const info = (members: Record<string, TypeSpec>) => structPointer({ sType: u32, pNext: opaque, ...members });
const handles = koffi.pointer(handle);

const layersAndExtensions = { layerCount: u32, layers: opaque, extensionCount: u32, extensions: opaque };
const ApplicationInfo = info({ name: "str", version: u32, engine: "str", engineVersion: u32, apiVersion: u32 });
const InstanceInfo = info({ flags: u32, application: ApplicationInfo, ...layersAndExtensions });
const QueueInfo = info({ flags: u32, family: u32, count: u32, priorities: "float *" });
const DeviceInfo = info({ flags: u32, queueCount: u32, queues: QueueInfo, ...layersAndExtensions, features: opaque });
const BufferInfo = info({ flags: u32, size: u64, usage: u32, sharing: u32, familyCount: u32, families: opaque });
const MemoryRequirements = structPointer({ size: u64, alignment: u64, typeBits: u32 });
const MemoryInfo = info({ size: u64, typeIndex: u32 });
const ShaderInfo = info({ flags: u32, byteLength: "size_t", words: "uint32_t *" });
const Binding = structPointer({ binding: u32, descriptorType: u32, count: u32, stages: u32, samplers: opaque });
const SetLayoutInfo = info({ flags: u32, count: u32, bindings: Binding });
const PipelineLayoutInfo = info({ flags: u32, count: u32, layouts: handles, rangeCount: u32, ranges: opaque });
const SpecializationEntry = structPointer({ id: u32, offset: u32, size: "size_t" });
const Specialization = structPointer({ count: u32, entries: SpecializationEntry, byteLength: "size_t", data: opaque });
const StageInfo = struct({
  sType: u32,
  pNext: opaque,
  flags: u32,
  stage: u32,
  module: handle,
  name: "str",
  specialization: Specialization,
});
const PipelineInfo = info({ flags: u32, stage: StageInfo, layout: handle, base: handle, baseIndex: "int32_t" });
const PoolSize = structPointer({ descriptorType: u32, count: u32 });
const DescriptorPoolInfo = info({ flags: u32, maxSets: u32, count: u32, sizes: PoolSize });
const SetsInfo = info({ pool: handle, count: u32, layouts: handles });
const BufferRange = structPointer({ buffer: handle, offset: u64, range: u64 });
const SetWrite = info({
  set: handle,
  binding: u32,
  element: u32,
  count: u32,
  descriptorType: u32,
  images: opaque,
  buffers: BufferRange,
  texelViews: opaque,
});
const CommandPoolInfo = info({ flags: u32, family: u32 });
const CommandsInfo = info({ pool: handle, level: u32, count: u32 });
const BeginInfo = info({ flags: u32, inheritance: opaque });
const MemoryBarrier = info({ source: u32, destination: u32 });
const SubmitInfo = info({
  waitCount: u32,
  waits: opaque,
  waitStages: opaque,
  count: u32,
  commands: handles,
  signalCount: u32,
  signals: opaque,
});

/** The values of `sType`. */
export const Structure = {
  Application: 0,
  Instance: 1,
  Queue: 2,
  Device: 3,
  Submit: 4,
  Memory: 5,
  Buffer: 12,
  ShaderModule: 16,
  Stage: 18,
  ComputePipeline: 29,
  PipelineLayout: 30,
  DescriptorSetLayout: 32,
  DescriptorPool: 33,
  DescriptorSets: 34,
  SetWrite: 35,
  CommandPool: 39,
  CommandBuffers: 40,
  Begin: 42,
  MemoryBarrier: 46,
  Vulkan11Features: 49,
  Vulkan12Features: 51,
  Vulkan13Features: 53,
  Features: 1000059000,
} as const;

const creator = (createInfo: TypeSpec): TypeSpec[] => [handle, createInfo, opaque, opaque];
const destroyer: TypeSpec[] = [handle, handle, opaque];

/** The parameters of the functions that return a `VkResult`. */
const FALLIBLE = {
  CreateInstance: [InstanceInfo, opaque, opaque],
  EnumeratePhysicalDevices: [handle, opaque, opaque],
  CreateDevice: creator(DeviceInfo),
  CreateBuffer: creator(BufferInfo),
  CreateShaderModule: creator(ShaderInfo),
  CreateDescriptorSetLayout: creator(SetLayoutInfo),
  CreatePipelineLayout: creator(PipelineLayoutInfo),
  CreateDescriptorPool: creator(DescriptorPoolInfo),
  CreateCommandPool: creator(CommandPoolInfo),
  AllocateMemory: creator(MemoryInfo),
  BindBufferMemory: [handle, handle, handle, u64],
  MapMemory: [handle, handle, u64, u64, u32, opaque],
  CreateComputePipelines: [handle, handle, u32, PipelineInfo, opaque, opaque],
  AllocateDescriptorSets: [handle, SetsInfo, opaque],
  AllocateCommandBuffers: [handle, CommandsInfo, opaque],
  BeginCommandBuffer: [handle, BeginInfo],
  EndCommandBuffer: [handle],
  QueueSubmit: [handle, u32, SubmitInfo, handle],
  QueueWaitIdle: [handle],
};

/** The parameters of the functions that return nothing. */
const INFALLIBLE = {
  GetPhysicalDeviceProperties: [handle, opaque],
  GetPhysicalDeviceFeatures2: [handle, opaque],
  GetPhysicalDeviceMemoryProperties: [handle, opaque],
  GetPhysicalDeviceQueueFamilyProperties: [handle, opaque, opaque],
  GetDeviceQueue: [handle, u32, u32, opaque],
  GetBufferMemoryRequirements: [handle, handle, koffi.out(MemoryRequirements)],
  UpdateDescriptorSets: [handle, u32, SetWrite, u32, opaque],
  CmdBindPipeline: [handle, u32, handle],
  CmdBindDescriptorSets: [handle, u32, handle, u32, u32, opaque, u32, opaque],
  CmdDispatch: [handle, u32, u32, u32],
  CmdPipelineBarrier: [handle, u32, u32, u32, u32, MemoryBarrier, u32, opaque, u32, opaque],
  DestroyInstance: [handle, opaque],
  DestroyDevice: [handle, opaque],
  DestroyBuffer: destroyer,
  DestroyShaderModule: destroyer,
  DestroyDescriptorSetLayout: destroyer,
  DestroyPipelineLayout: destroyer,
  DestroyDescriptorPool: destroyer,
  DestroyCommandPool: destroyer,
  DestroyPipeline: destroyer,
  FreeMemory: destroyer,
};

export type VulkanFunction = (...args: unknown[]) => void;

/** The functions, without their `vk` prefix. One that fails throws. */
export type VulkanApi = Readonly<Record<keyof typeof FALLIBLE | keyof typeof INFALLIBLE, VulkanFunction>>;

export function bindVulkan(loader: LibraryHandle): VulkanApi {
  const api: Record<string, VulkanFunction> = {};
  for (const [name, parameters] of Object.entries(INFALLIBLE)) api[name] = loader.func(`vk${name}`, "void", parameters);
  for (const [name, parameters] of Object.entries(FALLIBLE)) {
    const call = loader.func(`vk${name}`, "int32_t", parameters);
    api[name] = (...args) => {
      const result: number = call(...args);
      if (result < 0) throw new Error(`vk${name} failed with VkResult ${result}`);
    };
  }
  return api as VulkanApi;
}

/** Calls a function whose last parameter receives one handle, and returns the handle. */
export function receive(call: VulkanFunction, ...args: unknown[]): Handle {
  const result = new BigUint64Array(1);
  call(...args, result);
  return result[0];
}
