/** Variables and pointers. A variable gets its memory when code first uses it. */
import { BuiltIn, Decoration, Dim, grammar, Op, StorageClass } from "@nanoshade/spirv-format";
import type { Resource, TextureResource } from "../interface.ts";
import type { Slot } from "../job.ts";
import { bufferSizes, type Layout, type ListLayout, partLayout, scalarIn } from "../layout.ts";
import { requireWithin } from "../limits.ts";
import type { Operand } from "../machine/assembler.ts";
import { Code, ZERO } from "../machine/code.ts";
import type { Holding, Port } from "../machine/executable.ts";
import {
  elementPlace,
  inRegion,
  inRegisters,
  type Place,
  packPointer,
  partPlace,
  unpackPointer,
} from "../operations/places.ts";
import { addPorts, type Wiring } from "../operations/ports.ts";
import { type Decorations, type Instruction, refusal } from "./module.ts";
import { ValueCompiler } from "./values.ts";

/** The builtins whose WGSL name is not their SPIR-V name in snake case. */
const RENAMED: Readonly<Record<number, string | undefined>> = {
  [BuiltIn.FragCoord]: "position",
  [BuiltIn.SampleId]: "sample_index",
  [BuiltIn.PrimitiveId]: "primitive_index",
  [BuiltIn.ClipDistance]: "clip_distances",
  [BuiltIn.CullDistance]: "cull_distances",
  [BuiltIn.SubgroupLocalInvocationId]: "subgroup_invocation_id",
};

const DIMENSIONS: Readonly<Record<number, TextureResource["dimension"] | undefined>> = {
  [Dim["1D"]]: "1d",
  [Dim["2D"]]: "2d",
  [Dim["3D"]]: "3d",
  [Dim.Cube]: "cube",
  [Dim.Buffer]: "1d",
};

const ENCODINGS: Readonly<Record<string, string>> = { "": "unorm", snorm: "snorm", ui: "uint", i: "sint", f: "float" };

const SHARED: readonly number[] = [
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
  StorageClass.Workgroup,
];

export const enumName = (table: string, value: number): string => grammar().enums.get(table)?.get(value)?.name ?? "";

const builtinName = (builtin: number): string =>
  RENAMED[builtin] ??
  enumName("BuiltIn", builtin)
    .replace(/(?<=[a-z])[A-Z]/g, "_$&")
    .toLowerCase();

function formatName(format: number): string | undefined {
  const name = enumName("ImageFormat", format).toLowerCase();
  if (name === "unknown") return undefined;
  return name === "r11fg11fb10f" ? "rg11b10ufloat" : name.replace(/[a-z]*$/, (suffix) => ENCODINGS[suffix]);
}

export abstract class VariableCompiler extends ValueCompiler {
  readonly holdings: Holding[] = [];
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  protected readonly places = new Map<number, Place>();
  /** The variables that each invocation has to set before it starts. */
  protected readonly ownVariables: Instruction[] = [];
  /** Pointers to arrays of buffers, whose elements are regions of their own. */
  private readonly bufferArrays = new Set<Place>();
  private hasWorkgroupBlock = false;

  override operand(id: number): Operand {
    const { opcode, id: type } = this.module.typeOf(id);
    if (opcode !== Op.TypePointer) return super.operand(id);
    return { at: packPointer(this.asm, this.place(id)), layout: this.layoutOf(type) };
  }

  place(id: number): Place {
    let place = this.places.get(id);
    if (!place) {
      const definition = this.module.definitionOf(id);
      if (definition.opcode !== Op.Variable)
        throw refusal("malformed", definition, "is used as a pointer, and is none");
      place = this.declare(definition);
      this.places.set(id, place);
    }
    return place;
  }

  /** Gives an id the value in the registers from `at` on. */
  protected define({ id, type }: Instruction, at: number): void {
    const { opcode, args } = this.module.definitionOf(type);
    if (opcode !== Op.TypePointer) this.operands.set(id, { at, layout: this.layoutOf(type) });
    else this.places.set(id, unpackPointer(at, SHARED.includes(args[0]), this.layoutOf(args[1])));
  }

  protected accessChain({ args: [base, ...indices] }: Instruction): Place {
    const { asm } = this;
    let place = this.place(base);
    for (const index of indices) {
      const { layout } = place;
      const known = this.module.definitionOf(index).opcode === Op.Constant ? this.literal(index) : Infinity;
      if (this.bufferArrays.has(place)) {
        const element = asm.compute(Code.Index, this.operand(index).at, asm.constant((layout as ListLayout).count), 1);
        place = {
          region: asm.compute(Code.Add, place.region, element),
          base: ZERO,
          offset: 0,
          end: ZERO,
          layout: partLayout(layout, 0),
        };
      } else if (layout.kind === "struct") place = partPlace(place, this.literal(index));
      else if (known < ((layout as ListLayout).count || 1)) place = partPlace(place, known);
      else place = elementPlace(asm, place, this.operand(index).at, false);
    }
    return place;
  }

  private declare(variable: Instruction): Place {
    const { asm, module } = this;
    const {
      id,
      args: [storage, initializer],
    } = variable;
    this.requireKnownDecorations(variable);
    const type = module.definitionOf(module.definitionOf(variable.type).args[1]);
    const layout = this.layoutOf(type.id);
    const name = module.nameOf(id);
    switch (storage) {
      case StorageClass.Uniform:
      case StorageClass.StorageBuffer:
      case StorageClass.UniformConstant:
        return this.declareResource(variable, type, layout);
      case StorageClass.PushConstant:
        return inRegion(asm, this.holdings.push({ kind: "immediates", layout }) - 1, layout);
      case StorageClass.Workgroup:
        if (module.decorationsOf(type.id).has(Decoration.Block)) {
          if (this.hasWorkgroupBlock)
            throw refusal(
              "unsupported",
              variable,
              "aliases another block of workgroup memory, which cannot be interpreted",
            );
          this.hasWorkgroupBlock = true;
        }
        return inRegion(
          asm,
          this.holdings.push({ kind: "workgroup", name, layout, zeroed: initializer !== undefined }) - 1,
          layout,
        );
      case StorageClass.Input:
      case StorageClass.Output:
      case StorageClass.Private:
      case StorageClass.Function: {
        const registers = asm.fresh(layout);
        const ports = storage === StorageClass.Input ? this.inputs : storage === StorageClass.Output && this.outputs;
        if (ports) addPorts(ports, name, registers, this.wiring(module.decorationsOf(id), type));
        if (storage === StorageClass.Output || storage === StorageClass.Private) this.ownVariables.push(variable);
        return inRegisters(registers);
      }
      default:
        throw refusal(
          "unsupported",
          variable,
          `is in ${enumName("StorageClass", storage)} storage, which cannot be interpreted`,
        );
    }
  }

  private wiring(decorations: Decorations, type: Instruction): Wiring {
    const { module } = this;
    const builtin = decorations.get(Decoration.BuiltIn);
    const members = type.opcode === Op.TypeStruct ? type.args : undefined;
    return {
      builtin: builtin === undefined ? undefined : builtinName(builtin),
      location: decorations.get(Decoration.Location),
      component: decorations.get(Decoration.Component),
      blendSource: decorations.get(Decoration.Index),
      flat: decorations.has(Decoration.Flat),
      members: members?.map((member, i) => this.wiring(module.decorationsOf(type.id, i), module.definitionOf(member))),
    };
  }

  private declareResource(variable: Instruction, type: Instruction, layout: Layout): Place {
    const { asm, module, holdings } = this;
    if (type.opcode === Op.TypeRuntimeArray) {
      throw refusal("unsupported", variable, "is an array of descriptors with no length, which cannot be interpreted");
    }
    const decorations = module.decorationsOf(variable.id);
    const slot = {
      group: decorations.get(Decoration.DescriptorSet) ?? 0,
      binding: decorations.get(Decoration.Binding) ?? 0,
    };
    const first = holdings.length;
    if (type.opcode !== Op.TypeArray) holdings.push(...this.resources(variable, type, slot));
    else {
      const { count } = layout as ListLayout;
      requireWithin("descriptors", count, "the length of an array of descriptors");
      for (let element = 0; element < count; element++) {
        holdings.push(...this.resources(variable, module.definitionOf(type.args[0]), { ...slot, element }));
      }
    }
    if (variable.args[0] === StorageClass.UniformConstant) {
      const handles = asm.fresh(layout);
      for (let i = 0; i < layout.scalars; i++) asm.preset(handles.at + i, first + i);
      return inRegisters(handles);
    }
    const place = inRegion(asm, first, layout);
    if (type.opcode === Op.TypeArray) this.bufferArrays.add(place);
    return place;
  }

  private resources(variable: Instruction, type: Instruction, slot: Slot): Resource[] {
    const { module } = this;
    const named = { name: module.nameOf(variable.id) || module.nameOf(type.id), ...slot };
    const readOnly = module.decorationsOf(variable.id).has(Decoration.NonWritable);
    const sampler: Resource = { kind: "sampler", ...named, comparison: undefined };
    switch (type.opcode) {
      case Op.TypeStruct: {
        const isStorage =
          variable.args[0] === StorageClass.StorageBuffer || module.decorationsOf(type.id).has(Decoration.BufferBlock);
        const writable =
          isStorage &&
          !readOnly &&
          type.args.some((_, i) => !module.decorationsOf(type.id, i).has(Decoration.NonWritable));
        const layout = this.layoutOf(type.id);
        return [
          {
            kind: "buffer",
            ...named,
            space: isStorage ? "storage" : "uniform",
            writable,
            layout,
            ...bufferSizes(layout),
          },
        ];
      }
      case Op.TypeSampler:
        return [sampler];
      case Op.TypeSampledImage:
        return [...this.resources(variable, module.definitionOf(type.args[0]), slot), sampler];
      case Op.TypeImage: {
        const [element, dim, depth, arrayed, multisampled, sampled, format] = type.args;
        const dimension = DIMENSIONS[dim];
        const scalar = scalarIn(this.layoutOf(element));
        if (!dimension || scalar === "f16" || scalar === "bool") {
          throw refusal(
            "unsupported",
            type,
            `is a ${enumName("Dim", dim)} image of ${scalar}, which cannot be interpreted`,
          );
        }
        const storage = sampled === 2;
        const shape = { dimension, arrayed: arrayed === 1, multisampled: multisampled === 1, depth: depth === 1 };
        return [
          {
            kind: "texture",
            ...named,
            ...shape,
            storage,
            writable: storage && !readOnly,
            scalar,
            format: formatName(format),
          },
        ];
      }
      default:
        throw refusal("unsupported", variable, "is not a buffer, an image or a sampler");
    }
  }
}
