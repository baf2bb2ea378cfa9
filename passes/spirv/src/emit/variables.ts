import {
  type AddressSpace,
  type BuiltinValueName,
  type ForeignValueName,
  type Global,
  type Graph,
  isBufferSpace,
  isRelaxed,
  type PointerType,
  type Sharing,
  type StageIo,
  type Sym,
  Trait,
  zeroOf,
} from "@nanoshade/ir";
import { BuiltIn, Capability, Decoration, Op } from "@nanoshade/spirv-format";
import { vulkanMemoryModel } from "../vulkan-memory-model.ts";
import { ConstantEmitter } from "./constants.ts";
import { STORAGE_CLASSES } from "./types.ts";

/** The built-in variable, and the capability that it needs. */
const BUILT_INS: { readonly [Name in BuiltinValueName | ForeignValueName]?: readonly [number, number?] } = {
  vertex_index: [BuiltIn.VertexIndex],
  instance_index: [BuiltIn.InstanceIndex],
  clip_distances: [BuiltIn.ClipDistance, Capability.ClipDistance],
  position: [BuiltIn.Position],
  front_facing: [BuiltIn.FrontFacing],
  frag_depth: [BuiltIn.FragDepth],
  primitive_index: [BuiltIn.PrimitiveId, Capability.Geometry],
  sample_index: [BuiltIn.SampleId, Capability.SampleRateShading],
  sample_mask: [BuiltIn.SampleMask],
  local_invocation_id: [BuiltIn.LocalInvocationId],
  local_invocation_index: [BuiltIn.LocalInvocationIndex],
  global_invocation_id: [BuiltIn.GlobalInvocationId],
  workgroup_id: [BuiltIn.WorkgroupId],
  num_workgroups: [BuiltIn.NumWorkgroups],
  subgroup_invocation_id: [BuiltIn.SubgroupLocalInvocationId, Capability.GroupNonUniform],
  subgroup_size: [BuiltIn.SubgroupSize, Capability.GroupNonUniform],
  subgroup_id: [BuiltIn.SubgroupId, Capability.GroupNonUniform],
  num_subgroups: [BuiltIn.NumSubgroups, Capability.GroupNonUniform],
  point_size: [BuiltIn.PointSize],
  cull_distances: [BuiltIn.CullDistance, Capability.CullDistance],
  base_vertex: [BuiltIn.BaseVertex, Capability.DrawParameters],
  base_instance: [BuiltIn.BaseInstance, Capability.DrawParameters],
};

const F16_CAPABILITIES: { readonly [Space in AddressSpace]?: number } = {
  storage: Capability.StorageBuffer16BitAccess,
  uniform: Capability.UniformAndStorageBuffer16BitAccess,
  immediate: Capability.StoragePushConstant16,
  input: Capability.StorageInputOutput16,
  output: Capability.StorageInputOutput16,
};

/** Declares module-scope variables on first use, so that one which is never used costs no capability. */
export class VariableEmitter extends ConstantEmitter {
  /** Whether a barrier orders accesses to storage buffers, or to textures. */
  readonly synchronized = { storage: false, handle: false };
  readonly globals = new Map<Sym, Global>();
  readonly hasVulkanMemoryModel: boolean;
  /** Whether any load or store has memory operands. */
  readonly qualifiesAccesses: boolean;
  private readonly variables = new Map<Sym, number>();

  constructor(graph: Graph, debug: boolean) {
    super(debug);
    const { globals } = graph;
    this.hasVulkanMemoryModel = vulkanMemoryModel.get(graph) ?? false;
    this.qualifiesAccesses = this.hasVulkanMemoryModel;
    for (const global of globals) {
      this.globals.set(global.symbol, global);
      if (global.symbol.sharing?.volatile) this.qualifiesAccesses = true;
    }
  }

  global(symbol: Sym): number {
    let id = this.variables.get(symbol);
    if (id === undefined) {
      id = this.declareGlobal(this.globals.get(symbol) as Global);
      this.variables.set(symbol, id);
    }
    return id;
  }

  /** A barrier makes writes visible to other invocations only in coherent memory. Call this once all code is written. */
  markCoherent(): void {
    if (!this.synchronized.storage && !this.synchronized.handle) return;
    for (const [{ type, sharing }, id] of this.variables) {
      if (sharing?.coherent) continue;
      const { space, access, element } = type as PointerType;
      const isShared = (element.kind === "texture" ? element.access : access) === "read_write";
      if (isShared && (space === "storage" || space === "handle") && this.synchronized[space])
        this.writer.decorate(id, Decoration.Coherent);
    }
  }

  private declareGlobal({ symbol, name, group, binding = 0, initializer, io }: Global): number {
    const { writer } = this;
    const { space, access, element } = symbol.type as PointerType;
    const operands = [STORAGE_CLASSES[space]];
    const type = isBufferSpace(space)
      ? writer.declare(Op.TypePointer, 0, [operands[0], this.blockType(element, space)])
      : this.type(symbol.type);
    if (space === "private" || initializer)
      operands.push(initializer ? this.specialized(initializer) : this.constant(element, zeroOf(element)));
    const id = writer.value(writer.declarations, Op.Variable, type, operands);
    this.name(id, name);
    if (isRelaxed(symbol)) this.relax(id);
    if (group !== undefined) {
      writer.decorate(id, Decoration.DescriptorSet, group);
      writer.decorate(id, Decoration.Binding, binding);
    }
    if (symbol.sharing) this.decorateSharing(id, symbol.sharing, space);
    const needed =
      space === "storage" ? access : element.kind === "texture" && element.format ? element.access : "read_write";
    const mode = symbol.sharing?.access ?? needed;
    if (mode !== "read_write") writer.decorate(id, mode === "read" ? Decoration.NonWritable : Decoration.NonReadable);
    const capability = element.traits & Trait.HasF16 && F16_CAPABILITIES[space];
    if (capability) writer.require(capability);
    if (io) this.decorateIo(id, io, space);
    return id;
  }

  private decorateSharing(id: number, { aliased, coherent, volatile }: Sharing, space: AddressSpace): void {
    if (aliased === "marked") this.writer.decorate(id, Decoration.Aliased);
    if (this.hasVulkanMemoryModel || (space !== "storage" && space !== "handle")) return;
    if (coherent) this.writer.decorate(id, Decoration.Coherent);
    if (volatile) this.writer.decorate(id, Decoration.Volatile);
  }

  private decorateIo(id: number, io: StageIo, space: AddressSpace): void {
    const { writer } = this;
    const name = io.builtin ?? io.foreign;
    const [builtIn, capability] = (name && BUILT_INS[name]) ?? [];
    const isFragCoord = io.builtin === "position" && space === "input";
    if (builtIn !== undefined) writer.decorate(id, Decoration.BuiltIn, isFragCoord ? BuiltIn.FragCoord : builtIn);
    if (capability !== undefined) writer.require(capability);
    if (io.location !== undefined) writer.decorate(id, Decoration.Location, io.location);
    if (io.component) writer.decorate(id, Decoration.Component, io.component);
    if (io.blendSource !== undefined) writer.decorate(id, Decoration.Index, io.blendSource);
    if (io.invariant) writer.decorate(id, Decoration.Invariant);
    if (io.interpolation === "flat") writer.decorate(id, Decoration.Flat);
    if (io.interpolation === "linear") writer.decorate(id, Decoration.NoPerspective);
    if (io.sampling === "centroid") writer.decorate(id, Decoration.Centroid);
    if (io.sampling === "sample") {
      writer.decorate(id, Decoration.Sample);
      writer.require(Capability.SampleRateShading);
    }
  }
}
