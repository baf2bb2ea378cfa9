import type { EntryPointInfo, LayoutEntry } from "../reflect/reflection.ts";

/** What some entry points need of a pipeline layout. */
export type PipelineLayout = Pick<EntryPointInfo, "bindGroups" | "immediateSize">;

/** It is `undefined` if no one value suits both. `pair` lists a value and another that can stand in for it. */
function suitingBoth<Value extends string>(a: Value, b: Value, pair: readonly Value[] = []): Value | undefined {
  return a === b ? a : pair.includes(a) && pair.includes(b) ? pair[1] : undefined;
}

/** One entry for two uses of a binding, if one resource can serve both. */
function merged(a: LayoutEntry, b: LayoutEntry): LayoutEntry | undefined {
  const common = { binding: a.binding, visibility: a.visibility | b.visibility };
  if (a.buffer && a.buffer.type === b.buffer?.type) {
    const minBindingSize = Math.max(a.buffer.minBindingSize, b.buffer.minBindingSize);
    return { ...common, buffer: { ...a.buffer, minBindingSize } };
  }
  if (a.sampler && b.sampler) {
    const type = suitingBoth(a.sampler.type, b.sampler.type, ["filtering", "non-filtering"]);
    return type && { ...common, sampler: { type } };
  }
  if (a.texture && a.texture.viewDimension === b.texture?.viewDimension) {
    const sampleType = suitingBoth(a.texture.sampleType, b.texture.sampleType, ["unfilterable-float", "float"]);
    if (!sampleType || a.texture.multisampled !== b.texture.multisampled) return undefined;
    return { ...common, texture: { ...a.texture, sampleType } };
  }
  if (a.storageTexture && a.storageTexture.viewDimension === b.storageTexture?.viewDimension) {
    const access = suitingBoth(a.storageTexture.access, b.storageTexture.access, ["write-only", "read-write"]);
    if (!access || a.storageTexture.format !== b.storageTexture.format) return undefined;
    return { ...common, storageTexture: { ...a.storageTexture, access } };
  }
  return a.externalTexture && b.externalTexture && { ...common, externalTexture: {} };
}

export function requireEntryPoints(entryPoints: readonly object[], owner: string): void {
  if (!Array.isArray(entryPoints) || !entryPoints.every((each) => each?.bindGroups))
    throw new TypeError(`${owner} needs a list of entry points, from 'reflect' or from an imported shader`);
}

/**
 * The layout that suits all of these entry points, which may come from several shaders: the stages of one pipeline, or
 * several pipelines that share their bind groups. Throws a `TypeError` if two need different things of one binding.
 */
export function pipelineLayout(entryPoints: readonly (PipelineLayout & { readonly name: string })[]): PipelineLayout {
  requireEntryPoints(entryPoints, "pipelineLayout");
  const groups: Map<number, { readonly entry: LayoutEntry; readonly user: string }>[] = [];
  for (const { name, bindGroups } of entryPoints) {
    for (const [group, entries] of bindGroups.entries()) {
      groups[group] ??= new Map();
      for (const wanted of entries) {
        const known = groups[group].get(wanted.binding);
        const entry = known ? merged(known.entry, wanted) : wanted;
        if (!entry) {
          throw new TypeError(
            `'${known?.user}' and '${name}' need different things at group ${group}, binding ${wanted.binding}: ` +
              `${JSON.stringify(known?.entry)} and ${JSON.stringify(wanted)}`,
          );
        }
        groups[group].set(wanted.binding, { entry, user: name });
      }
    }
  }
  return {
    bindGroups: groups.map((uses) =>
      [...uses.values()].map(({ entry }) => entry).sort((a, b) => a.binding - b.binding),
    ),
    immediateSize: Math.max(0, ...entryPoints.map(({ immediateSize }) => immediateSize)),
  };
}
