/** The part of the Vulkan C API that a dispatch or a draw needs, for 64-bit hosts. */
import koffi, { type LibraryHandle } from "koffi";

/** Every Vulkan object, as a 64-bit integer. */
export type Handle = bigint;

type TypeSpec = Parameters<typeof koffi.pointer>[1];

const u32 = "uint32_t";
const u64 = "uint64_t";
const f32 = "float";
const handle = u64;
const opaque = "void *";

// Members that a value leaves out are zero.
const struct = (members: Record<string, TypeSpec>) => koffi.struct(members);
const structPointer = (members: Record<string, TypeSpec>) => koffi.pointer(struct(members));
const info = (members: Record<string, TypeSpec>) => structPointer({ sType: u32, pNext: opaque, ...members });
const handles = koffi.pointer(handle);
const each = (type: TypeSpec, ...names: string[]) => Object.fromEntries(names.map((name) => [name, type]));
const words = (...names: string[]) => each(u32, ...names);

const layersAndExtensions = { layerCount: u32, layers: opaque, extensionCount: u32, extensions: koffi.pointer("str") };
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
const PushRange = structPointer(words("stages", "offset", "size"));
const PipelineLayoutInfo = info({ flags: u32, count: u32, layouts: handles, rangeCount: u32, ranges: PushRange });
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
  images: structPointer({ sampler: handle, view: handle, layout: u32 }),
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

const extent = words("width", "height", "depth");
const ImageInfo = info({
  ...words("flags", "type", "format"),
  ...extent,
  ...words("levels", "layers", "samples", "tiling", "usage", "sharing", "familyCount"),
  families: opaque,
  layout: u32,
});
const subresources = words("aspect", "level", "levels", "layer", "layers");
const ViewInfo = info({ flags: u32, image: handle, ...words("type", "format", "r", "g", "b", "a"), ...subresources });
const SamplerInfo = info({
  ...words("flags", "magFilter", "minFilter", "mipmapFilter", "addressU", "addressV", "addressW"),
  bias: f32,
  anisotropic: u32,
  anisotropy: f32,
  ...words("compares", "compare"),
  ...each(f32, "minLod", "maxLod"),
  ...words("border", "unnormalized"),
});
const ImageBarrier = info({
  ...words("source", "destination", "oldLayout", "newLayout", "oldFamily", "newFamily"),
  image: handle,
  ...subresources,
});
const ImageCopy = structPointer({
  offset: u64,
  ...words("rowLength", "imageHeight", "aspect", "level", "layer", "layers", "x", "y", "z"),
  ...extent,
});

const rectangle = words("x", "y", "width", "height");
const Viewport = structPointer(each(f32, "x", "y", "width", "height", "minDepth", "maxDepth"));
const GraphicsInfo = info({
  pNext: info({ ...words("viewMask", "colorCount"), colorFormats: "uint32_t *", ...words("depthFormat", "stencil") }),
  ...words("flags", "stageCount"),
  stages: koffi.pointer(StageInfo),
  vertexInput: info({ ...words("flags", "bufferCount"), buffers: opaque, attributeCount: u32, attributes: opaque }),
  assembly: info(words("flags", "topology", "restart")),
  tessellation: opaque,
  viewport: info({
    ...words("flags", "count"),
    viewports: Viewport,
    scissorCount: u32,
    scissors: structPointer(rectangle),
  }),
  rasterization: info({
    ...words("flags", "clampsDepth", "discards", "polygonMode", "cullMode", "frontFace", "biased"),
    ...each(f32, "bias", "biasClamp", "biasSlope", "lineWidth"),
  }),
  multisample: info({
    ...words("flags", "samples", "shadesSamples"),
    minShading: f32,
    mask: opaque,
    ...words("alphaToCoverage", "alphaToOne"),
  }),
  depth: info({ ...words("flags", "tests", "writes", "compare"), boundsAndStencil: koffi.array(u32, 18) }),
  blend: info({
    ...words("flags", "hasLogic", "logic", "count"),
    targets: structPointer({ blending: koffi.array(u32, 7), writeMask: u32 }),
    constants: koffi.array(f32, 4),
  }),
  dynamic: opaque,
  ...each(handle, "layout", "renderPass"),
  subpass: u32,
  base: handle,
  baseIndex: "int32_t",
});
const Attachment = info({
  view: handle,
  ...words("layout", "resolveMode"),
  resolveView: handle,
  ...words("resolveLayout", "load", "store"),
  clear: koffi.array(f32, 4),
});
const RenderingInfo = info({
  flags: u32,
  ...rectangle,
  ...words("layers", "viewMask", "colorCount"),
  ...each(Attachment, "colors", "depth", "stencil"),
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
  Image: 14,
  ImageView: 15,
  ShaderModule: 16,
  Stage: 18,
  VertexInput: 19,
  InputAssembly: 20,
  Viewport: 22,
  Rasterization: 23,
  Multisample: 24,
  DepthStencil: 25,
  Blend: 26,
  GraphicsPipeline: 28,
  ComputePipeline: 29,
  PipelineLayout: 30,
  Sampler: 31,
  DescriptorSetLayout: 32,
  DescriptorPool: 33,
  DescriptorSets: 34,
  SetWrite: 35,
  CommandPool: 39,
  CommandBuffers: 40,
  Begin: 42,
  ImageBarrier: 45,
  MemoryBarrier: 46,
  Vulkan11Features: 49,
  Vulkan12Features: 51,
  Vulkan13Features: 53,
  Rendering: 1000044000,
  Attachment: 1000044001,
  RenderingFormats: 1000044002,
  Features: 1000059000,
} as const;

const creator = (createInfo: TypeSpec): TypeSpec[] => [handle, createInfo, opaque, opaque];
const destroyer: TypeSpec[] = [handle, handle, opaque];

/** The parameters of the functions that return a `VkResult`. */
const FALLIBLE = {
  CreateInstance: [InstanceInfo, opaque, opaque],
  EnumeratePhysicalDevices: [handle, opaque, opaque],
  EnumerateDeviceExtensionProperties: [handle, opaque, opaque, opaque],
  CreateImage: creator(ImageInfo),
  CreateImageView: creator(ViewInfo),
  CreateSampler: creator(SamplerInfo),
  BindImageMemory: [handle, handle, handle, u64],
  CreateGraphicsPipelines: [handle, handle, u32, GraphicsInfo, opaque, opaque],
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
  CmdPipelineBarrier: [handle, u32, u32, u32, u32, MemoryBarrier, u32, opaque, u32, ImageBarrier],
  CmdPushConstants: [handle, handle, u32, u32, u32, opaque],
  CmdCopyBufferToImage: [handle, handle, handle, u32, u32, ImageCopy],
  CmdCopyImageToBuffer: [handle, handle, u32, handle, u32, ImageCopy],
  CmdBeginRendering: [handle, RenderingInfo],
  CmdDraw: [handle, u32, u32, u32, u32],
  CmdEndRendering: [handle],
  GetImageMemoryRequirements: [handle, handle, koffi.out(MemoryRequirements)],
  DestroyImage: destroyer,
  DestroyImageView: destroyer,
  DestroySampler: destroyer,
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
