/** Makes a job's resources on Vulkan, and binds them. */
import type { SamplerState } from "@nanoshade/interpreter";
import { byGroup, isAt, type Slot } from "./compute.ts";
import { encodeTexels, makeEach, type Resources, type Written } from "./driver-job.ts";
import { type Handle, Structure } from "./vulkan-api.ts";
import { COMPARISONS, ImageUsage, LAYOUT_GENERAL, type Submission, WHOLE_SIZE } from "./vulkan-submission.ts";

export const BindPoint = { graphics: 0, compute: 1 } as const;

const DescriptorType = { sampler: 0, combined: 1, sampled: 2, storageImage: 3, uniform: 6, storage: 7 } as const;
const ALL_STAGES = 0x7fffffff;
/** In the order of `VkSamplerAddressMode`. */
const ADDRESS_MODES = ["repeat", "mirror-repeat", "clamp-to-edge"];

interface Descriptor extends Slot {
  readonly descriptorType: number;
  readonly buffers?: object;
  readonly images?: object;
}

interface Bound {
  readonly layout: Handle;
  /** Call this after the work. It gives a function that reads the results once the submission has finished. */
  copyOut(): () => Written;
}

function createSampler(submission: Submission, state: SamplerState): Handle {
  const [addressU, addressV, addressW] = [state.addressModeU, state.addressModeV, state.addressModeW].map((mode) =>
    ADDRESS_MODES.indexOf(mode ?? "clamp-to-edge"),
  );
  const [magFilter, minFilter, mipmapFilter] = [state.magFilter, state.minFilter, state.mipmapFilter].map((filter) =>
    Number(filter === "linear"),
  );
  const { compare, lodMinClamp: minLod = 0, lodMaxClamp: maxLod = 32 } = state;
  const comparison = compare && { compares: 1, compare: COMPARISONS.indexOf(compare) };
  return submission.create("Sampler", {
    addressU,
    addressV,
    addressW,
    magFilter,
    minFilter,
    mipmapFilter,
    minLod,
    maxLod,
    ...comparison,
  });
}

function bindDescriptors(
  submission: Submission,
  bindPoint: number,
  descriptors: readonly Descriptor[],
  pushConstants?: Uint8Array,
): Handle {
  const { vk, device, commands } = submission;
  // Vulkan cannot allocate no sets at all.
  const groups = descriptors.length > 0 ? byGroup(descriptors) : [[]];
  const layouts = groups.map((members) => {
    const bindings = members.map(({ binding, descriptorType }) => ({
      binding,
      descriptorType,
      count: 1,
      stages: ALL_STAGES,
    }));
    return submission.create("DescriptorSetLayout", { count: bindings.length, bindings });
  });
  const count = layouts.length;
  const sizes = Object.values(DescriptorType).map((descriptorType) => ({
    descriptorType,
    count: descriptors.length + 1,
  }));
  const pool = submission.create("DescriptorPool", { maxSets: count, count: sizes.length, sizes });
  const sets = new BigUint64Array(count);
  vk.AllocateDescriptorSets(device, { sType: Structure.DescriptorSets, pool, count, layouts }, sets);
  const writes = descriptors.map((each) => ({ sType: Structure.SetWrite, set: sets[each.group], count: 1, ...each }));
  vk.UpdateDescriptorSets(device, writes.length, writes, 0, null);

  const ranges = pushConstants && { rangeCount: 1, ranges: { stages: ALL_STAGES, size: pushConstants.length } };
  const layout = submission.create("PipelineLayout", { count, layouts, ...ranges });
  vk.CmdBindDescriptorSets(commands, bindPoint, layout, 0, count, sets, 0, null);
  if (pushConstants) vk.CmdPushConstants(commands, layout, ALL_STAGES, 0, pushConstants.length, pushConstants);
  return layout;
}

export function bindResources(submission: Submission, bindPoint: number, job: Resources): Bound {
  const { buffers, textures = [], samplers = [] } = job;
  const made = makeEach(buffers, ({ data }) => submission.buffer(data));
  const descriptors = buffers.map(
    ({ group, binding, usage }, index): Descriptor => ({
      group,
      binding,
      descriptorType: DescriptorType[usage],
      buffers: { buffer: made[index].buffer, range: WHOLE_SIZE },
    }),
  );
  const images = makeEach(textures, (texture) => {
    const { usage, levels, format } = texture;
    const image = submission.image(texture, ImageUsage[usage], { levels: levels.length });
    for (const [level, texels] of levels.entries()) submission.fill(image, level, encodeTexels(format, texels));
    return image;
  });
  for (const [index, texture] of textures.entries()) {
    const { group, binding, usage } = texture;
    const combined = samplers.find((each) => isAt(each, texture));
    const sampler = combined ? createSampler(submission, combined.sampler) : 0;
    const descriptorType = DescriptorType[usage === "storage" ? "storageImage" : combined ? "combined" : "sampled"];
    descriptors.push({
      group,
      binding,
      descriptorType,
      images: { sampler, view: images[index].view, layout: LAYOUT_GENERAL },
    });
  }
  for (const { group, binding, sampler } of samplers.filter((each) => !textures.some((other) => isAt(each, other)))) {
    descriptors.push({
      group,
      binding,
      descriptorType: DescriptorType.sampler,
      images: { sampler: createSampler(submission, sampler) },
    });
  }
  return {
    layout: bindDescriptors(submission, bindPoint, descriptors, job.pushConstants),
    copyOut() {
      const copies = images
        .filter((_, index) => textures[index].usage === "storage")
        .map((image) => submission.copyOut(image));
      return () => ({
        buffers: made.map(({ mapped }) => mapped.slice()),
        textures: copies.map((copy) => copy.slice()),
      });
    },
  };
}
