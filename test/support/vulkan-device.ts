import koffi from "koffi";
import { loadLavapipe } from "./lavapipe.ts";
import { SetupError } from "./oracles.ts";
import { bindVulkan, type Handle, receive, Structure, type VulkanApi } from "./vulkan-api.ts";

/** The features to switch on: each structure's type, its number of `VkBool32` members, and member indices. */
const FEATURES: readonly { sType: number; count: number; wanted: Readonly<Record<string, number>> }[] = [
  { sType: Structure.Features, count: 55, wanted: { shaderInt64: 40, shaderInt16: 41 } },
  {
    sType: Structure.Vulkan11Features,
    count: 12,
    wanted: {
      storageBuffer16BitAccess: 0,
      uniformAndStorageBuffer16BitAccess: 1,
      variablePointersStorageBuffer: 7,
      variablePointers: 8,
    },
  },
  {
    sType: Structure.Vulkan12Features,
    count: 47,
    wanted: {
      shaderFloat16: 7,
      shaderInt8: 8,
      uniformBufferStandardLayout: 33,
      shaderSubgroupExtendedTypes: 34,
      vulkanMemoryModel: 41,
      vulkanMemoryModelDeviceScope: 42,
      subgroupBroadcastDynamicId: 46,
    },
  },
  {
    sType: Structure.Vulkan13Features,
    count: 15,
    wanted: {
      shaderDemoteToHelperInvocation: 5,
      shaderTerminateInvocation: 6,
      shaderZeroInitializeWorkgroupMemory: 11,
      shaderIntegerDotProduct: 13,
      maintenance4: 14,
    },
  },
];

const API_VERSION_1_3 = (1 << 22) | (3 << 12);
const QUEUE_COMPUTE = 0x2;
/** `sType`, padding and `pNext`. */
const STRUCTURE_HEADER_WORDS = 4;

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

/** The `pNext` chain that enables `FEATURES` and no others. In particular, `robustBufferAccess` stays off. */
function featureChain(vk: VulkanApi, physical: Handle): Uint32Array[] {
  const chain = FEATURES.map(({ sType, count }) => {
    const words = new Uint32Array(new ArrayBuffer(8 * Math.ceil((STRUCTURE_HEADER_WORDS + count) / 2)));
    words[0] = sType;
    return words;
  });
  for (let index = 1; index < chain.length; index++) {
    new BigUint64Array(chain[index - 1].buffer)[1] = koffi.address(chain[index]);
  }
  vk.GetPhysicalDeviceFeatures2(physical, chain[0]);
  for (const [index, { wanted }] of FEATURES.entries()) {
    const members = chain[index].subarray(STRUCTURE_HEADER_WORDS);
    for (const [name, member] of Object.entries(wanted)) if (!members[member]) throw unfit(`lacks ${name}`);
    members.fill(0);
    for (const member of Object.values(wanted)) members[member] = 1;
  }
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
  const family = families.findIndex((flags, index) => index % 6 === 0 && (flags & QUEUE_COMPUTE) !== 0) / 6;
  if (family < 0) throw unfit("has no compute queue");

  const memory = new Uint32Array(130); // a count, then the flags and the heap of each type
  vk.GetPhysicalDeviceMemoryProperties(physical, memory);
  const memoryFlags = Array.from({ length: memory[0] }, (_, index) => memory[1 + 2 * index]);

  const features = featureChain(vk, physical);
  const queues = [{ sType: Structure.Queue, family, count: 1, priorities: [1] }];
  const deviceInfo = { sType: Structure.Device, pNext: features[0], queueCount: 1, queues };
  const device = receive(vk.CreateDevice, physical, deviceInfo, null);
  const queue = receive(vk.GetDeviceQueue, device, family, 0);
  return { vk, instance, device, queue, family, maxGroups, memoryFlags };
}
