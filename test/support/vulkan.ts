/**
 * Runs a SPIR-V compute module on lavapipe, with no other compiler in between.
 *
 * A driver trusts its input: invalid SPIR-V, a used binding with no buffer, or an access out of bounds can crash the
 * process. Validate first, and use a child process where a crash or a hang must be survived.
 */
import { decodeString, ExecutionModel, Op } from "@nanoshade/spirv";
import koffi from "koffi";
import { type BoundBuffer, byGroup, type Dispatch, describeSlot, type Slot } from "./compute.ts";
import { instructionsOf } from "./spirv-words.ts";
import { type Handle, receive, Structure, type VulkanFunction } from "./vulkan-api.ts";
import { openDevice, type VulkanDevice } from "./vulkan-device.ts";
import { type SpecializationValues, specializationInfo } from "./vulkan-specialization.ts";

const USAGES = {
  uniform: { bufferUsage: 0x10, descriptorType: 6 },
  storage: { bufferUsage: 0x20, descriptorType: 7 },
};
const HOST_VISIBLE_COHERENT = 0x6;
const SHADER_STAGE_COMPUTE = 0x20;
const BIND_POINT_COMPUTE = 1;
const PIPELINE_STAGE_COMPUTE = 0x800;
const PIPELINE_STAGE_HOST = 0x4000;
const ACCESS_SHADER_WRITE = 0x40;
const ACCESS_HOST_READ = 0x2000;
const WHOLE_SIZE = 0xffff_ffff_ffff_ffffn;

export interface SpirvJob extends Dispatch {
  readonly words: Uint32Array;
  readonly specialization?: SpecializationValues;
}

export interface Vulkan {
  /** Blocks until the dispatch has ended. */
  run(job: SpirvJob): Uint8Array[];
  close(): void;
}

interface Resource extends Slot {
  readonly descriptorType: number;
  readonly buffer: Handle;
  readonly mapped: Uint8Array;
}

type ObjectKind =
  "Buffer" | "ShaderModule" | "DescriptorSetLayout" | "PipelineLayout" | "DescriptorPool" | "CommandPool";

/** Catches the slips in a job that would otherwise crash the driver. */
function checkJob({ words, entryPoint, buffers }: SpirvJob, maxGroups: number): void {
  const entryPoints = instructionsOf(words)
    .filter(([opcode, model]) => opcode === Op.EntryPoint && model === ExecutionModel.GLCompute)
    .map((instruction) => decodeString(instruction, 3));
  if (!entryPoints.includes(entryPoint)) {
    throw new Error(`no compute entry point '${entryPoint}' among [${entryPoints}]`);
  }
  const slots = new Set<string>();
  for (const buffer of buffers) {
    const slot = describeSlot(buffer);
    if (slots.has(slot)) throw new Error(`${slot} is given twice`);
    if (buffer.group >= maxGroups) throw new Error(`${slot}: the device has only ${maxGroups} groups`);
    if (buffer.data.length === 0) throw new Error(`${slot} is empty`);
    slots.add(slot);
  }
}

/** One job, and the Vulkan objects that it makes. */
class Run {
  private readonly context: VulkanDevice;
  private readonly owned: [destroy: VulkanFunction, object: Handle][] = [];

  constructor(context: VulkanDevice) {
    this.context = context;
  }

  execute(job: SpirvJob): Uint8Array[] {
    const { vk, device, queue, family } = this.context;
    const resources = job.buffers.map((buffer) => this.upload(buffer));
    const { layout, sets } = this.bind(resources);
    const pipeline = this.pipeline(job, layout);

    const pool = this.create("CommandPool", { family });
    const commands = receive(vk.AllocateCommandBuffers, device, { sType: Structure.CommandBuffers, pool, count: 1 });
    vk.BeginCommandBuffer(commands, { sType: Structure.Begin });
    vk.CmdBindPipeline(commands, BIND_POINT_COMPUTE, pipeline);
    vk.CmdBindDescriptorSets(commands, BIND_POINT_COMPUTE, layout, 0, sets.length, sets, 0, null);
    vk.CmdDispatch(commands, ...job.workgroups);
    const barrier = { sType: Structure.MemoryBarrier, source: ACCESS_SHADER_WRITE, destination: ACCESS_HOST_READ };
    vk.CmdPipelineBarrier(commands, PIPELINE_STAGE_COMPUTE, PIPELINE_STAGE_HOST, 0, 1, barrier, 0, null, 0, null);
    vk.EndCommandBuffer(commands);
    vk.QueueSubmit(queue, 1, { sType: Structure.Submit, count: 1, commands: [commands] }, 0);
    vk.QueueWaitIdle(queue);
    return resources.map(({ mapped }) => mapped.slice());
  }

  destroy(): void {
    for (const [destroy, object] of this.owned.toReversed()) destroy(this.context.device, object, null);
  }

  private own(destroy: VulkanFunction, object: Handle): Handle {
    this.owned.push([destroy, object]);
    return object;
  }

  private create(kind: ObjectKind, members: object): Handle {
    const { vk, device } = this.context;
    const object = receive(vk[`Create${kind}`], device, { sType: Structure[kind], ...members }, null);
    return this.own(vk[`Destroy${kind}`], object);
  }

  private upload({ group, binding, usage, data }: BoundBuffer): Resource {
    const { vk, device, memoryFlags } = this.context;
    const { bufferUsage, descriptorType } = USAGES[usage];
    const buffer = this.create("Buffer", { size: data.length, usage: bufferUsage });
    const needs = { size: 0, typeBits: 0 };
    vk.GetBufferMemoryRequirements(device, buffer, needs);
    const typeIndex = memoryFlags.findIndex(
      (flags, index) => needs.typeBits & (1 << index) && (flags & HOST_VISIBLE_COHERENT) === HOST_VISIBLE_COHERENT,
    );
    const memoryInfo = { sType: Structure.Memory, size: needs.size, typeIndex };
    const memory = this.own(vk.FreeMemory, receive(vk.AllocateMemory, device, memoryInfo, null));
    vk.BindBufferMemory(device, buffer, memory, 0);
    const mapped = new Uint8Array(koffi.view(receive(vk.MapMemory, device, memory, 0, WHOLE_SIZE, 0), data.length));
    mapped.set(data);
    return { group, binding, descriptorType, buffer, mapped };
  }

  private bind(resources: readonly Resource[]): { layout: Handle; sets: BigUint64Array } {
    const { vk, device } = this.context;
    // Vulkan cannot allocate no sets at all.
    const groups = resources.length > 0 ? byGroup(resources) : [[]];
    const layouts = groups.map((members) => {
      const bindings = members.map(({ binding, descriptorType }) => {
        return { binding, descriptorType, count: 1, stages: SHADER_STAGE_COMPUTE };
      });
      return this.create("DescriptorSetLayout", { count: bindings.length, bindings });
    });
    const count = layouts.length;
    const sizes = Object.values(USAGES).map(({ descriptorType }) => ({ descriptorType, count: resources.length + 1 }));
    const pool = this.create("DescriptorPool", { maxSets: count, count: sizes.length, sizes });
    const sets = new BigUint64Array(count);
    vk.AllocateDescriptorSets(device, { sType: Structure.DescriptorSets, pool, count, layouts }, sets);
    const writes = resources.map(({ group, binding, descriptorType, buffer }) => {
      const buffers = [{ buffer, range: WHOLE_SIZE }];
      return { sType: Structure.SetWrite, set: sets[group], binding, count: 1, descriptorType, buffers };
    });
    vk.UpdateDescriptorSets(device, writes.length, writes, 0, null);
    return { layout: this.create("PipelineLayout", { count, layouts }), sets };
  }

  private pipeline({ words, entryPoint, specialization = {} }: SpirvJob, layout: Handle): Handle {
    const { vk, device } = this.context;
    const stage = {
      sType: Structure.Stage,
      stage: SHADER_STAGE_COMPUTE,
      module: this.create("ShaderModule", { byteLength: words.byteLength, words }),
      name: entryPoint,
      specialization: specializationInfo(words, specialization),
    };
    const pipelineInfo = { sType: Structure.ComputePipeline, stage, layout };
    return this.own(vk.DestroyPipeline, receive(vk.CreateComputePipelines, device, 0, 1, pipelineInfo, null));
  }
}

export function openVulkan(): Vulkan {
  let context: VulkanDevice | undefined = openDevice();
  return {
    run(job) {
      if (!context) throw new Error("the Vulkan device is closed");
      checkJob(job, context.maxGroups);
      const run = new Run(context);
      try {
        return run.execute(job);
      } finally {
        run.destroy();
      }
    },
    close() {
      context?.vk.DestroyDevice(context.device, null);
      context?.vk.DestroyInstance(context.instance, null);
      context = undefined;
    },
  };
}
