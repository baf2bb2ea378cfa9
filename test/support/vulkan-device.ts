import koffi from "koffi";
import { loadLavapipe } from "./lavapipe.ts";
import { SetupError } from "./oracles.ts";
import { bindVulkan, type Handle, receive, Structure, type VulkanApi } from "./vulkan-api.ts";

const CORE_FEATURES = [
  Structure.Features,
  Structure.Vulkan11Features,
  Structure.Vulkan12Features,
  Structure.Vulkan13Features,
];
/** The first feature of each is robust access, which would hide an index that is out of bounds. */
const ROBUSTNESS_FIRST: readonly number[] = [Structure.Features, Structure.Vulkan13Features];

/** The extensions that shaders can ask for, each with the `sType` of its features. */
const EXTENSIONS: Readonly<Record<string, number>> = {
  VK_EXT_shader_atomic_float: 1000260000,
  VK_EXT_shader_atomic_float2: 1000273000,
  VK_EXT_shader_replicated_composites: 1000564000,
  VK_KHR_compute_shader_derivatives: 1000201000,
  VK_KHR_shader_expect_assume: 1000544000,
  VK_KHR_shader_float_controls2: 1000528000,
  VK_KHR_shader_maximal_reconvergence: 1000434000,
  VK_KHR_shader_quad_control: 1000235000,
  VK_KHR_shader_relaxed_extended_instruction: 1000558000,
  VK_KHR_shader_subgroup_rotate: 1000416000,
  VK_KHR_shader_subgroup_uniform_control_flow: 1000323000,
  VK_KHR_workgroup_memory_explicit_layout: 1000336000,
};

const API_VERSION_1_3 = (1 << 22) | (3 << 12);
const QUEUE_GRAPHICS_COMPUTE = 0x3;
/** `sType`, padding and `pNext`. */
const STRUCTURE_HEADER_WORDS = 4;
/** More than any structure of features takes. */
const FEATURES_BYTES = 256;
const EXTENSION_BYTES = 260;

export interface VulkanDevice {
  readonly vk: VulkanApi;
  readonly instance: Handle;
  readonly device: Handle;
  readonly queue: Handle;
  readonly family: number;
  readonly maxGroups: number;
  /** The property flags of each memory type. */
  readonly memoryFlags: readonly number[];
}

const unfit = (problem: string): SetupError => new SetupError(`lavapipe ${problem}. Run \`pnpm oracles\` again.`);

function offeredExtensions(vk: VulkanApi, physical: Handle): string[] {
  const count = Uint32Array.of(0);
  vk.EnumerateDeviceExtensionProperties(physical, null, count, null);
  const properties = Buffer.alloc(count[0] * EXTENSION_BYTES);
  vk.EnumerateDeviceExtensionProperties(physical, null, count, properties);
  return Object.keys(EXTENSIONS).filter((name) => properties.includes(`${name}\0`));
}

/** The `pNext` chain that enables every feature that the device has, except robust access. */
function featureChain(vk: VulkanApi, physical: Handle, extensions: readonly string[]): Uint32Array[] {
  const chain = [...CORE_FEATURES, ...extensions.map((name) => EXTENSIONS[name])].map((sType) =>
    new Uint32Array(new ArrayBuffer(FEATURES_BYTES)).fill(sType, 0, 1),
  );
  for (let index = 1; index < chain.length; index++) {
    new BigUint64Array(chain[index - 1].buffer)[1] = koffi.address(chain[index]);
  }
  vk.GetPhysicalDeviceFeatures2(physical, chain[0]);
  for (const features of chain) if (ROBUSTNESS_FIRST.includes(features[0])) features[STRUCTURE_HEADER_WORDS] = 0;
  return chain;
}

export function openDevice(): VulkanDevice {
  const vk = bindVulkan(loadLavapipe());
  const application = { sType: Structure.Application, apiVersion: API_VERSION_1_3 };
  const instance = receive(vk.CreateInstance, { sType: Structure.Instance, application }, null);
  const physical = receive(vk.EnumeratePhysicalDevices, instance, Uint32Array.of(1));
  if (!physical) throw unfit("offers no device");

  const properties = Buffer.alloc(824);
  vk.GetPhysicalDeviceProperties(physical, properties);
  if (properties.readUInt32LE(0) < API_VERSION_1_3) throw unfit("does not support Vulkan 1.3");
  const maxGroups = properties.readUInt32LE(360); // limits.maxBoundDescriptorSets

  const families = new Uint32Array(6 * 16); // six words each, flags first
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, Uint32Array.of(16), families);
  const family = families.findIndex((flags, index) => index % 6 === 0 && (~flags & QUEUE_GRAPHICS_COMPUTE) === 0) / 6;
  if (family < 0) throw unfit("has no queue that both draws and computes");

  const memory = new Uint32Array(130); // a count, then the flags and the heap of each type
  vk.GetPhysicalDeviceMemoryProperties(physical, memory);
  const memoryFlags = Array.from({ length: memory[0] }, (_, index) => memory[1 + 2 * index]);

  const extensions = offeredExtensions(vk, physical);
  const features = featureChain(vk, physical, extensions);
  const queues = [{ sType: Structure.Queue, family, count: 1, priorities: [1] }];
  const deviceInfo = {
    sType: Structure.Device,
    pNext: features[0],
    queueCount: 1,
    queues,
    extensionCount: extensions.length,
    extensions,
  };
  const device = receive(vk.CreateDevice, physical, deviceInfo, null);
  const queue = receive(vk.GetDeviceQueue, device, family, 0);
  return { vk, instance, device, queue, family, maxGroups, memoryFlags };
}
