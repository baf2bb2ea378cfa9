/** One command buffer, and the Vulkan objects that live as long as it does. */
import koffi from "koffi";
import { dimensionOf, extentOf, FORMATS, type TextureShape, texelBytes } from "./driver-job.ts";
import { type Handle, receive, Structure, type VulkanApi, type VulkanFunction } from "./vulkan-api.ts";
import type { VulkanDevice } from "./vulkan-device.ts";

/** Every image stays in this layout. */
export const LAYOUT_GENERAL = 1;
export const WHOLE_SIZE = 0xffff_ffff_ffff_ffffn;
export const ImageUsage = { sampled: 0x4, storage: 0x8, color: 0x10, depth: 0x20 } as const;
/** In the order of `VkCompareOp`. */
export const COMPARISONS = ["never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"];

const USAGE_TRANSFER = 0x3;
const USAGE_UNIFORM_STORAGE = 0x30;
const HOST_VISIBLE_COHERENT = 0x6;
const STAGE_ALL_COMMANDS = 0x10000;
const STAGE_HOST = 0x4000;
const ACCESS_READ_WRITE = 0x18000;
const CUBE_COMPATIBLE = 0x10;
const Aspect = { color: 1, depth: 2 } as const;
/** In the order of `VkImageViewType`, which starts as `VkImageType` does. */
const VIEW_TYPES = ["1d", "2d", "3d", "cube", "1d-array", "2d-array"];

type ObjectKind =
  | "Buffer"
  | "Image"
  | "ImageView"
  | "Sampler"
  | "ShaderModule"
  | "DescriptorSetLayout"
  | "PipelineLayout"
  | "DescriptorPool"
  | "CommandPool";

export interface HostBuffer {
  readonly buffer: Handle;
  readonly mapped: Uint8Array;
}

export interface Image {
  readonly image: Handle;
  readonly view: Handle;
  readonly shape: TextureShape;
}

/** A level of an image, as a copy names it. */
function regionOf(
  shape: TextureShape,
  level: number,
): Record<"aspect" | "level" | "layers" | "width" | "height" | "depth", number> {
  const [width, height, slices] = extentOf(shape, level);
  const [depth, layers] = shape.view === "3d" ? [slices, 1] : [1, slices];
  return {
    aspect: shape.format.startsWith("depth") ? Aspect.depth : Aspect.color,
    level,
    layers,
    width,
    height,
    depth,
  };
}

export class Submission {
  readonly vk: VulkanApi;
  readonly device: Handle;
  readonly commands: Handle;
  private readonly context: VulkanDevice;
  private readonly owned: [destroy: VulkanFunction, object: Handle][] = [];

  constructor(context: VulkanDevice) {
    const { vk, device, family } = context;
    this.context = context;
    this.vk = vk;
    this.device = device;
    const pool = this.create("CommandPool", { family });
    this.commands = receive(vk.AllocateCommandBuffers, device, { sType: Structure.CommandBuffers, pool, count: 1 });
    vk.BeginCommandBuffer(this.commands, { sType: Structure.Begin });
  }

  create(kind: ObjectKind, members: object): Handle {
    const { vk, device } = this;
    const object = receive(vk[`Create${kind}`], device, { sType: Structure[kind], ...members }, null);
    return this.own(vk[`Destroy${kind}`], object);
  }

  pipeline(kind: "Compute" | "Graphics", members: object): Handle {
    const { vk, device } = this;
    const info = { sType: Structure[`${kind}Pipeline`], ...members };
    return this.own(vk.DestroyPipeline, receive(vk[`Create${kind}Pipelines`], device, 0, 1, info, null));
  }

  buffer(data: Uint8Array): HostBuffer {
    const { vk, device } = this;
    const buffer = this.create("Buffer", { size: data.length, usage: USAGE_TRANSFER | USAGE_UNIFORM_STORAGE });
    const memory = this.allocate("Buffer", buffer, HOST_VISIBLE_COHERENT);
    const mapped = new Uint8Array(koffi.view(receive(vk.MapMemory, device, memory, 0, WHOLE_SIZE, 0), data.length));
    mapped.set(data);
    return { buffer, mapped };
  }

  image(shape: TextureShape, usage: number, { levels = 1, samples = 1 } = {}): Image {
    const format = FORMATS[shape.format].vulkan;
    const whole = { ...regionOf(shape, 0), levels, format };
    const image = this.create("Image", {
      ...whole,
      flags: shape.view === "cube" ? CUBE_COMPATIBLE : 0,
      type: VIEW_TYPES.indexOf(dimensionOf(shape)),
      samples,
      usage: usage | USAGE_TRANSFER,
    });
    this.allocate("Image", image, 0);
    this.barrier({
      sType: Structure.ImageBarrier,
      destination: ACCESS_READ_WRITE,
      newLayout: LAYOUT_GENERAL,
      image,
      ...whole,
    });
    return { image, shape, view: this.create("ImageView", { ...whole, image, type: VIEW_TYPES.indexOf(shape.view) }) };
  }

  fill({ image, shape }: Image, level: number, data: Uint8Array): void {
    this.vk.CmdCopyBufferToImage(
      this.commands,
      this.buffer(data).buffer,
      image,
      LAYOUT_GENERAL,
      1,
      regionOf(shape, level),
    );
    this.barrier();
  }

  /** Memory that holds the first level once the submission has finished. */
  copyOut({ image, shape }: Image): Uint8Array {
    const [width, height, depth] = shape.size;
    const { buffer, mapped } = this.buffer(new Uint8Array(width * height * depth * texelBytes(shape.format)));
    this.barrier();
    this.vk.CmdCopyImageToBuffer(this.commands, image, LAYOUT_GENERAL, buffer, 1, regionOf(shape, 0));
    return mapped;
  }

  /** Blocks until the commands have run. */
  finish(): void {
    const { vk, queue } = this.context;
    this.barrier();
    vk.EndCommandBuffer(this.commands);
    vk.QueueSubmit(queue, 1, { sType: Structure.Submit, count: 1, commands: [this.commands] }, 0);
    vk.QueueWaitIdle(queue);
  }

  destroy(): void {
    for (const [destroy, object] of this.owned.toReversed()) destroy(this.device, object, null);
  }

  /** Orders everything so far before everything that follows, the host's reads included. */
  private barrier(image?: object): void {
    const memory = { sType: Structure.MemoryBarrier, source: ACCESS_READ_WRITE, destination: ACCESS_READ_WRITE };
    const stages = [STAGE_ALL_COMMANDS, STAGE_ALL_COMMANDS | STAGE_HOST];
    this.vk.CmdPipelineBarrier(this.commands, ...stages, 0, 1, memory, 0, null, image ? 1 : 0, image ?? null);
  }

  private own(destroy: VulkanFunction, object: Handle): Handle {
    this.owned.push([destroy, object]);
    return object;
  }

  private allocate(kind: "Buffer" | "Image", object: Handle, wanted: number): Handle {
    const { vk, device, memoryFlags } = this.context;
    const needs = { size: 0, typeBits: 0 };
    vk[`Get${kind}MemoryRequirements`](device, object, needs);
    const typeIndex = memoryFlags.findIndex(
      (flags, index) => needs.typeBits & (1 << index) && (flags & wanted) === wanted,
    );
    const info = { sType: Structure.Memory, size: needs.size, typeIndex };
    const memory = this.own(vk.FreeMemory, receive(vk.AllocateMemory, device, info, null));
    vk[`Bind${kind}Memory`](device, object, memory, 0);
    return memory;
  }
}
