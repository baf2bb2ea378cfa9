/** Inputs for any entry point, made from its interface. */

import {
  type Binding,
  type Interface,
  type Job,
  type Layout,
  lengthIn,
  type Program,
  type Resource,
  type SamplerState,
  type ScalarName,
  type StageInputs,
  type StageVariable,
  type TextureBinding,
  type TextureResource,
  writeScalar,
} from "@nanoshade/interpreter";
import {
  bool,
  type Expression,
  type FunctionHeader,
  f16,
  f32,
  i32,
  type Module,
  roundUp,
  type ScalarType,
  type StageIo,
  type Sym,
  storedType,
  u32,
  walk,
} from "@nanoshade/ir";
import { type KeysOf, requireKnownValue } from "@nanoshade/pipeline";
import { MOST_WORKGROUPS } from "./generate/entry-points.ts";
import { Random, seedFor, times } from "./random.ts";
import { type Palette, randomScalar } from "./scalars.ts";

export const SCALARS: Readonly<Record<ScalarName, ScalarType>> = { bool, i32, u32, f32, f16 };

/** SPIR-V does not say how much padding ends a structure, and its translation into WGSL needs that bound too. */
const SPIRV_SLACK = 256;

/** Fills an array of scalars, vectors or matrices with these components, in order. */
export function writeScalars(data: Uint8Array, whole: Layout, values: readonly number[]): void {
  const view = new DataView(data.buffer);
  let next = 0;
  const write = (layout: Layout, offset: number): void => {
    if (layout.kind === "scalar") writeScalar(view, layout.scalar, offset, values[next++]);
    else if (layout.kind !== "struct") {
      const count = lengthIn(layout, view.byteLength - offset);
      for (let i = 0; i < count; i++) write(layout.element, offset + i * layout.stride);
    }
  };
  write(whole, 0);
}

/** A member's values depend on its name and not on its offset, so they stay while a shader around it shrinks. */
function fill(view: DataView, layout: Layout, offset: number, seed: number, palette: Palette): void {
  if (layout.kind === "scalar") {
    const type = SCALARS[layout.scalar];
    writeScalar(view, layout.scalar, offset, randomScalar(new Random(seed), type, palette));
  } else if (layout.kind === "struct") {
    for (const [i, member] of layout.members.entries()) {
      fill(view, member.layout, offset + member.offset, seedFor(seed, member.name || i), palette);
    }
  } else {
    const count = lengthIn(layout, view.byteLength - offset);
    for (let i = 0; i < count; i++) fill(view, layout.element, offset + i * layout.stride, seedFor(seed, i), palette);
  }
}

/** Padding holds junk, which a program must leave alone. */
function bytesFor(layout: Layout, size: number, seed: number, palette: Palette): Uint8Array {
  const data = new Uint8Array(roundUp(4, size)).fill(0xa5);
  fill(new DataView(data.buffer), layout, 0, seed, palette);
  return data;
}

function textureFor(
  resource: TextureResource,
  random: Random,
  palette: Palette,
): Omit<TextureBinding, "group" | "binding"> {
  const { dimension, arrayed, multisampled, storage, depth, format } = resource;
  const side = (): number => random.pick([1, 2, 3, 4, 4, 5]);
  const width = side();
  const height = dimension === "1d" ? 1 : dimension === "cube" ? width : side();
  const layers = (arrayed || dimension === "3d" ? random.between(1, 3) : 1) * (dimension === "cube" ? 6 : 1);
  const samples = multisampled ? 4 : 1;
  const mostLevels = storage || multisampled || dimension === "1d" ? 1 : 32 - Math.clz32(Math.max(width, height));
  const Texels = { f32: Float32Array, i32: Int32Array, u32: Uint32Array }[resource.scalar];
  // Every format can hold these.
  const channel = (): number => {
    if (resource.scalar === "f32")
      return depth || format || palette === "mild" ? random.below(9) / 8 : random.between(-8, 24) / 8;
    return format ? random.below(4) : randomScalar(random, SCALARS[resource.scalar], palette);
  };
  const levels = times(random.between(1, mostLevels), (level) => {
    const shrunk = (extent: number): number => Math.max(1, extent >> level);
    const texels = shrunk(width) * shrunk(height) * (dimension === "3d" ? shrunk(layers) : layers) * samples;
    return new Texels(times(texels * 4, channel));
  });
  // A translation may have to leave the format out, as SPIR-V does for bgra8unorm.
  return { size: [width, height, layers], levels, samples, format };
}

function samplerFor(random: Random): SamplerState {
  const address = () => random.pick(["clamp-to-edge", "repeat", "mirror-repeat"] as const);
  const filter = () => random.pick(["nearest", "linear"] as const);
  return {
    addressModeU: address(),
    addressModeV: address(),
    addressModeW: address(),
    magFilter: filter(),
    minFilter: filter(),
    mipmapFilter: filter(),
    compare: random.pick(["less", "greater-equal", "less-equal", "not-equal"] as const),
  };
}

/** SPIR-V can declare several resources of one kind at a slot. They get one binding, which fits the largest. */
function withoutAliases(resources: readonly Resource[]): Resource[] {
  const sizeOf = (resource: Resource): number => (resource.kind === "buffer" ? resource.minimumSize : 0);
  const largest = new Map<string, Resource>();
  for (const resource of resources) {
    const key = `${resource.kind} ${resource.group} ${resource.binding} ${resource.element}`;
    const other = largest.get(key);
    if (!other || sizeOf(resource) > sizeOf(other)) largest.set(key, resource);
  }
  return [...largest.values()];
}

function bindingFor(resource: Resource, jobSeed: number, palette: Palette, isSpirv: boolean): Binding {
  const { group, binding, element } = resource;
  const slot = element === undefined ? { group, binding } : { group, binding, element };
  const seed = seedFor(jobSeed, `${group} ${binding} ${element}`);
  const random = new Random(seed);
  if (resource.kind === "sampler") return { ...slot, sampler: samplerFor(random) };
  if (resource.kind === "texture") return { ...slot, ...textureFor(resource, random, palette) };
  const more = palette === "mild" ? random.between(7, 70) : random.pick([0, 1, 2, 4]);
  const size = resource.minimumSize + more * resource.stride;
  return { ...slot, data: bytesFor(resource.layout, isSpirv ? size + SPIRV_SLACK : size, seed, palette) };
}

/** The value that a vertex, or the fragment at this corner of a quad, is given. */
function stageInput(
  input: StageVariable,
  isFragment: boolean,
  corner: number,
  seed: number,
  palette: Palette,
): number[] {
  const { key, scalar, count, flat } = input;
  const shared = new Random(seedFor(seed, key));
  const own = new Random(seedFor(shared.word(), corner));
  switch (key) {
    case "position":
      return [shared.below(4) * 2 + (corner & 1) + 0.5, shared.below(4) * 2 + (corner >> 1) + 0.5, own.below(9) / 8, 1];
    case "vertex_index":
      return [shared.below(3) + corner];
    case "instance_index":
    case "sample_index":
    case "primitive_index":
      return [shared.below(4)];
    case "sample_mask":
      return [shared.between(1, 15)];
  }
  const random = isFragment && (flat || (scalar !== "f32" && scalar !== "f16")) ? shared : own;
  return times(count, () => randomScalar(random, SCALARS[scalar], palette));
}

function invocationsFor({ stage, inputs }: Interface, seed: number, palette: Palette): StageInputs[] {
  return times(stage === "fragment" ? 4 : 2, (corner) => {
    const values: Record<string, number[]> = {};
    for (const input of inputs) {
      // Several SPIR-V variables may share a location.
      const components = values[input.key] ?? [];
      for (const [i, value] of stageInput(input, stage === "fragment", corner, seed, palette).entries()) {
        components[input.component + i] = value;
      }
      values[input.key] = Array.from(components, (value) => value ?? 0);
    }
    return values;
  });
}

/** The names of the overrides that the size of a workgroup or of an array depends on. */
function sizingOverrides({ overrides, globals, functions }: Module<FunctionHeader>): Set<string> {
  const sizing = new Set<Sym>();
  const addFrom = (root: Expression | undefined): void => {
    if (root) walk(root, ({ kind, op }) => kind === "value" && sizing.add(op));
  };
  for (const { entryPoint } of functions)
    [...(entryPoint?.workgroupSize ?? []), entryPoint?.subgroupSize].forEach(addFrom);
  for (const { symbol } of globals) {
    const type = storedType(symbol.type);
    if (type.kind === "array" && type.sizedBy) sizing.add(type.sizedBy);
  }
  for (const { symbol, initializer } of overrides.toReversed()) if (sizing.has(symbol)) addFrom(initializer);
  // Two overrides with one id are set together.
  const ids = new Set(overrides.map(({ symbol, id }) => (sizing.has(symbol) ? id : undefined) ?? -1));
  return new Set(overrides.filter(({ symbol, id }) => sizing.has(symbol) || ids.has(id ?? -2)).map(({ name }) => name));
}

function constantsFor(
  program: Program | undefined,
  { overrides }: Interface,
  seed: number,
  palette: Palette,
): Record<string, number> {
  const sizing = overrides.length > 0 && program && "overrides" in program ? sizingOverrides(program) : undefined;
  const constants: Record<string, number> = {};
  for (const { key, name, scalar, required } of overrides) {
    const random = new Random(seedFor(seed, name || key));
    if (!required && random.chance(palette === "mild" ? 0.8 : 0.5)) continue;
    // In SPIR-V, any integer may be a size.
    const isSize = (scalar === "i32" || scalar === "u32") && (sizing?.has(name) ?? true);
    constants[key] = isSize ? random.between(1, 2) : randomScalar(random, SCALARS[scalar], palette);
  }
  return constants;
}

type Port = { readonly io?: StageIo };

/** Workgroups that cannot tell themselves apart would all write to the same places. */
function workgroupsFor(program: Program | undefined, random: Random, entryPoint: string): number[] {
  const isPerWorkgroup = ({ io }: Port): boolean => /^(global|workgroup)_/.test(io?.builtin ?? "");
  const { functions = [], globals = [] } = program && "functions" in program ? program : {};
  const fn = functions.find(({ name }) => name === entryPoint);
  const tellsApart = [
    ...globals.filter(({ symbol }) => fn?.entryPoint?.interface?.includes(symbol)),
    ...(fn?.parameters ?? []).flatMap(({ io, symbol: { type } }): readonly Port[] =>
      type.kind === "struct" ? type.members : [{ io }],
    ),
  ].some(isPerWorkgroup);
  const axis = random.below(4);
  return times(3, (i) => (tellsApart && i === axis ? MOST_WORKGROUPS : 1));
}

const PALETTES: KeysOf<Record<Palette, unknown>> = { edges: true, exact: true, mild: true };

/** A job for one entry point of a program. One seed always gives the same job. */
export function generateJob(
  program: Program | undefined,
  entry: Interface,
  seed: number,
  palette: Palette = "edges",
): Job {
  requireKnownValue(palette, Object.keys(PALETTES), "palette");
  const { name: entryPoint, stage, resources, immediates } = entry;
  const random = new Random(seed);
  const isSpirv = program instanceof Uint32Array;
  return {
    entryPoint,
    constants: constantsFor(program, entry, seed, palette),
    bindings: withoutAliases(resources).map((resource) => bindingFor(resource, seed, palette, isSpirv)),
    immediates: immediates && bytesFor(immediates, immediates.size + (isSpirv ? SPIRV_SLACK : 0), seed, palette),
    subgroupSize: entry.subgroupSize ?? random.pick([4, 8, 32]),
    ...(stage === "compute"
      ? { workgroups: workgroupsFor(program, random, entryPoint) }
      : { invocations: invocationsFor(entry, seed, palette) }),
  };
}
