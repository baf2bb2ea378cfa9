import {
  type BindingSlot,
  definePass,
  type Global,
  movedBindings,
  type PointerType,
  type Stage,
  storedType,
  type Tree,
  treeStagesLanguage,
} from "@nanoshade/ir";
import { type Context, type Ledger, type RunResult, SourceError } from "@nanoshade/pipeline";
import { type InterfaceVariable, interfaceOf, typeName } from "../interface.ts";
import { type Placement, placementOf } from "./buffer-layout.ts";
import { GATHERED } from "./gather-uniforms.ts";
import type { InterfaceOptions } from "./options.ts";
import type { GlslBuffer, GlslInputResult, GlslProgram, GlslSampler, GlslUniform, GlslVariable } from "./program.ts";
import {
  type Active,
  activeVariables,
  areEs,
  globalsBySymbol,
  isLoose,
  linkNameOf,
  type Stages,
  treesOf,
} from "./stages.ts";
import { HEIGHT_UNIFORM } from "./turn-fragments.ts";

/** The largest uniform buffer that WebGPU guarantees. */
const MAX_UNIFORM_BYTES = 65_536;

const programs: Ledger<GlslProgram> = { name: "GLSL programs" };

function listUniforms(placement: Placement, name: string, offset: number, list: GlslUniform[]): GlslUniform[] {
  const { type, parts, offsets, stride } = placement;
  if (type.kind === "struct") {
    for (const [i, member] of type.members.entries())
      listUniforms(parts[i], name ? `${name}.${member.name}` : member.name, offset + offsets[i], list);
  } else if (type.kind === "array" && parts[0].parts.length > 0) {
    for (let i = 0; i < type.count; i++) listUniforms(parts[0], `${name}[${i}]`, offset + i * stride, list);
  } else {
    const isArray = type.kind === "array";
    const element = parts[0] ?? placement;
    list.push({
      name: isArray ? `${name}[0]` : name,
      type: typeName(element.type),
      offset,
      count: isArray ? type.count : 1,
      arrayStride: isArray ? stride : 0,
      matrixStride: element.stride,
      isRowMajor: element.isRowMajor && element.type.kind === "matrix",
    });
  }
  return list;
}

const slotOf = ({ group = 0, binding = 0 }: Global): BindingSlot => ({ group, binding });

function bufferOf(tree: Tree, { blockName = "", name, layout, global, span }: Active): GlslBuffer {
  const { space, access, element } = global.symbol.type as PointerType;
  const placement = placementOf(element, layout, interfaceOf(tree).fields);
  const { size } = placement;
  if (blockName === GATHERED && size > MAX_UNIFORM_BYTES)
    throw new SourceError("limit", `the uniforms take ${size} bytes, and a buffer holds ${MAX_UNIFORM_BYTES}`, span);
  const type = space === "uniform" ? space : access === "read" ? "read-only-storage" : "storage";
  const prefix = name && blockName.replace(/\[.*/, "");
  const uniforms = type === "uniform" && size <= MAX_UNIFORM_BYTES ? listUniforms(placement, prefix, 0, []) : [];
  return { name: blockName, ...slotOf(global), type, size, stages: [], uniforms, unused: [] };
}

const isBlock = ({ blockName, storage }: InterfaceVariable): boolean =>
  blockName !== undefined && (storage === "uniform" || storage === "buffer");

function buffersOf(trees: readonly Tree[]): GlslBuffer[] {
  const buffers = new Map<string, GlslBuffer>();
  for (const tree of trees) {
    for (const block of activeVariables(tree, isBlock)) {
      const key = `${block.global.group} ${block.global.binding} ${block.blockName}`;
      const buffer = buffers.get(key) ?? bufferOf(tree, block);
      buffers.set(key, buffer);
      buffer.stages.push(interfaceOf(tree).stage);
    }
  }
  return [...buffers.values()];
}

function samplersOf(trees: readonly Tree[]): GlslSampler[] {
  const samplers = new Map<string, GlslSampler>();
  for (const tree of trees) {
    const globals = globalsBySymbol(tree);
    const { stage, variables } = interfaceOf(tree);
    for (const { name, typeName: type, symbols } of variables.flatMap(({ handles }) => handles)) {
      const [texture, sampler] = ["texture", "sampler"].map((kind) => {
        const global = globals.get(symbols.find((each) => storedType(each.type).kind === kind && globals.has(each)));
        return global && slotOf(global);
      });
      if (!texture && !sampler) continue;
      const known = samplers.get(name);
      const stages: Stage[] = [...(known?.stages ?? []), stage];
      samplers.set(name, {
        name,
        type,
        texture: texture ?? known?.texture,
        sampler: sampler ?? known?.sampler,
        stages,
      });
    }
  }
  return [...samplers.values()];
}

const located = (tree: Tree | undefined, storage: "in" | "out"): Active[] =>
  activeVariables(tree, (each) => each.storage === storage).filter(({ global }) => global.io?.location !== undefined);

const variableOf = (variable: Active): GlslVariable => ({
  name: linkNameOf(variable),
  type: typeName(variable.type),
  location: variable.global.io?.location as number,
});

function withUnused(buffer: GlslBuffer, trees: readonly Tree[]): GlslBuffer {
  const used = new Set(buffer.uniforms.map(({ name }) => name.replace(/[.[].*/, "")));
  const declared = trees.flatMap((tree) => interfaceOf(tree).variables.filter((each) => isLoose(each) && each.symbol));
  return { ...buffer, unused: [...new Set(declared.map(({ name }) => name))].filter((name) => !used.has(name)) };
}

/**
 * The output no longer has the names by which a WebGL host knows a program, so this records where each went, and what
 * the host must do to get the same picture. It changes nothing.
 *
 * Given:   `struct Light { vec3 color; }; uniform Light lights[2];`
 * Records: `lights[0].color` at offset 0, and `lights[1].color` at offset 16
 */
export const describeProgram = definePass({
  name: "describe-program",
  summary: "Records the place of every attribute, uniform and sampler, by name",
  from: treeStagesLanguage,
  run(stages: Stages, context: Context<InterfaceOptions>) {
    const { vertex, fragment } = stages;
    const trees = treesOf(stages);
    const buffers = buffersOf(trees);
    const gathered = buffers.find(({ name }) => name === GATHERED);
    const varyings = fragment ? located(fragment, "in") : located(vertex, "out");
    const isTurned = areEs(stages) && context.options.drawsTo !== "canvas";
    const flat = areEs(stages) ? varyings.filter(({ qualifiers }) => qualifiers.has("flat")) : [];
    context.record(programs, {
      attributes: located(vertex, "in").map(variableOf),
      varyings: varyings.map(variableOf),
      outputs: located(fragment, "out").map(variableOf),
      uniformBuffer: gathered && withUnused(gathered, trees),
      blocks: buffers.filter((buffer) => buffer !== gathered),
      samplers: samplersOf(trees),
      firstRow: isTurned ? "bottom" : "top",
      frontFace: isTurned ? "cw" : "ccw",
      heightUniform: gathered?.uniforms.find(({ name }) => name === HEIGHT_UNIFORM)?.name,
      flatVaryings: flat.map(linkNameOf),
    });
    return stages;
  },
});

/** A back end may since have moved the sampler of a combined pair that had one binding, as Vulkan's do. */
export function programResult({ recorded }: RunResult<unknown>): GlslInputResult {
  const [program] = recorded(programs);
  const moves = recorded(movedBindings).filter(({ reason }) => reason === "sampler");
  const moved = (slot: BindingSlot): BindingSlot =>
    moves.find(({ from }) => from?.group === slot.group && from.binding === slot.binding)?.to ?? slot;
  const samplers = program.samplers.map((each) => ({ ...each, sampler: each.sampler && moved(each.sampler) }));
  return { program: { ...program, samplers } };
}
