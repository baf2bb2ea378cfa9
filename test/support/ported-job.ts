/** What a host does with the result of porting SPIR-V to WGSL. */
import type { WgslResult } from "nanoshade";
import { type BoundBuffer, isAt, type Slot } from "./compute.ts";
import type { WgslStage } from "./dawn.ts";
import type { Resources } from "./driver-job.ts";
import type { SpirvStage } from "./vulkan.ts";

/** The stage under its new name, with each override set by its new key. */
export function portedStage(
  { entryPoint, specialization = {} }: SpirvStage,
  { output, renamed, overrides }: WgslResult,
): WgslStage {
  const given = overrides.filter(({ specId }) => specId in specialization);
  return {
    source: output,
    entryPoint: renamed.find(({ kind, from }) => kind === "entry-point" && from === entryPoint)?.to ?? entryPoint,
    constants: Object.fromEntries(given.map(({ id, name, specId }) => [id ?? name, specialization[specId]])),
  };
}

/** The resources, each also bound wherever a stage's result says. Those that are added come last. */
export function portedResources(job: Resources, results: readonly WgslResult[]): Resources {
  const { buffers, textures = [], samplers = [], pushConstants } = job;
  const moves = results
    .flatMap(({ bindings }) => bindings)
    .filter(({ to }, index, all) => all.findIndex((other) => isAt(other.to, to)) === index);
  const moved = <Item extends Slot>(items: readonly Item[], typeStart: string): Item[] =>
    moves.flatMap(({ from, to, type }) =>
      items
        .filter((item) => from && isAt(item, from) && type.startsWith(typeStart))
        .map((item) => ({ ...item, ...to, sameAs: from })),
    );
  const addedBuffers = moves.flatMap(({ from, to, type }): BoundBuffer[] => {
    const data = from ? buffers.find((each) => isAt(each, from))?.data : pushConstants;
    return data ? [{ ...to, usage: type === "uniform" ? "uniform" : "storage", data, sameAs: from }] : [];
  });
  const separate = samplers.filter((sampler) => !textures.some((texture) => isAt(texture, sampler)));
  return {
    buffers: [...buffers, ...addedBuffers],
    textures: [...textures, ...moved(textures, "texture")],
    samplers: [...separate, ...moved(samplers, "sampler")],
    pushConstants: undefined,
  };
}
