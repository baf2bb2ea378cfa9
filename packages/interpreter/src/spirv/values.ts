/** The types and constants of a SPIR-V module. Layout comes from decorations alone. */

import { Decoration, Op, StorageClass } from "@nanoshade/spirv-format";
import type { OverrideDescription } from "../interface.ts";
import {
  type Layout,
  type ListLayout,
  listLayout,
  numbersLayout,
  SCALAR_LAYOUTS,
  scalarIn,
  structLayout,
} from "../layout.ts";
import { Assembler, type Operand } from "../machine/assembler.ts";
import type { Constants } from "../machine/executable.ts";
import { widenHalf } from "../machine/lane.ts";
import { suppliedBits } from "../operations/overrides.ts";
import { concatenate, POINTER_SCALARS } from "../operations/places.ts";
import { requireAccepted } from "./classes.ts";
import { type Decorations, type Instruction, refusal, type SpirvModule } from "./module.ts";

/** The ids among the operands of a constant. */
function partsOf({ opcode, args }: Instruction): readonly number[] {
  if (opcode === Op.ConstantComposite || opcode === Op.SpecConstantComposite) return args;
  if (opcode !== Op.SpecConstantOp) return [];
  if (args[0] === Op.CompositeExtract) return args.slice(1, 2);
  return args.slice(1, args[0] === Op.CompositeInsert || args[0] === Op.VectorShuffle ? 3 : undefined);
}

export const isConstant = ({ opcode }: Instruction): boolean =>
  opcode >= Op.ConstantTrue && opcode <= Op.SpecConstantOp;

export abstract class ValueCompiler {
  readonly asm = new Assembler();
  readonly module: SpirvModule;
  readonly overrides = new Map<string, OverrideDescription>();
  protected readonly operands = new Map<number, Operand>();
  private readonly supplied: Constants;
  private readonly layouts = new Map<number, Layout>();

  constructor(module: SpirvModule, supplied: Constants) {
    this.module = module;
    this.supplied = supplied;
    this.asm.tracksUnset = true;
  }

  /** Emits an instruction that depends on its operands alone, and gives the first register of its result. */
  protected abstract compute(instruction: Instruction): number;

  operand(id: number): Operand {
    return this.operands.get(id) ?? this.constant(id);
  }

  /** The value of an integer constant, read as unsigned. */
  literal(id: number): number {
    const definition = this.module.definitionOf(id);
    if (!isConstant(definition)) throw refusal("malformed", definition, "is used where a constant is needed");
    return this.asm.known(this.operand(id).at, "u32");
  }

  /** `member` has the decorations that lay out the matrices of the member whose type this is. */
  layoutOf(type: number, member?: Decorations): Layout {
    if (member?.has(Decoration.MatrixStride)) return this.makeLayout(type, member);
    let layout = this.layouts.get(type);
    if (!layout) {
      layout = this.makeLayout(type, undefined);
      this.layouts.set(type, layout);
    }
    return layout;
  }

  protected requireKnownDecorations(instruction: Instruction): void {
    requireAccepted(instruction, this.module.refusedDecorationOf(instruction.id));
  }

  private makeLayout(type: number, member: Decorations | undefined): Layout {
    const definition = this.module.definitionOf(type);
    const { opcode, args } = definition;
    this.requireKnownDecorations(definition);
    switch (opcode) {
      case Op.TypeBool:
        return SCALAR_LAYOUTS.bool;
      case Op.TypeInt:
        if (args[0] === 32) return args[1] ? SCALAR_LAYOUTS.i32 : SCALAR_LAYOUTS.u32;
        throw refusal("unsupported", definition, `has ${args[0]} bits, and only 32-bit integers can be interpreted`);
      case Op.TypeFloat:
        if (args.length === 1 && (args[0] === 16 || args[0] === 32)) return SCALAR_LAYOUTS[`f${args[0]}`];
        throw refusal("unsupported", definition, `has ${args[0]} bits, and only f16 and f32 can be interpreted`);
      case Op.TypeVector:
        return numbersLayout(scalarIn(this.layoutOf(args[0])), args[1]);
      case Op.TypeMatrix: {
        const column = this.layoutOf(args[0]) as ListLayout;
        const stride = member?.get(Decoration.MatrixStride) ?? column.size;
        if (!member?.has(Decoration.RowMajor)) return listLayout("matrix", column, args[1], stride);
        return listLayout("matrix", listLayout("vector", column.element, column.count, stride), args[1], column.stride);
      }
      case Op.TypeArray:
      case Op.TypeRuntimeArray: {
        const element = this.layoutOf(args[0], member);
        const count = opcode === Op.TypeArray ? this.literal(args[1]) : 0;
        if (opcode === Op.TypeArray && count === 0) throw refusal("malformed", definition, "has no elements");
        return listLayout(
          "array",
          element,
          count,
          this.module.decorationsOf(type).get(Decoration.ArrayStride) ?? element.size,
        );
      }
      case Op.TypeStruct:
        return this.struct(definition);
      case Op.TypeVoid:
        return structLayout([]);
      case Op.TypeImage:
      case Op.TypeSampler:
        return SCALAR_LAYOUTS.u32;
      case Op.TypeSampledImage:
        return numbersLayout("u32", 2);
      case Op.TypePointer:
        if (args[0] === StorageClass.PhysicalStorageBuffer) {
          throw refusal("unsupported", definition, "is a buffer device address, which cannot be interpreted");
        }
        return numbersLayout("u32", POINTER_SCALARS);
      default:
        throw refusal("unsupported", definition, "is not a type that can be interpreted");
    }
  }

  /** Members with no offset lie where only the shader can see them, and are packed. */
  private struct({ id, args }: Instruction): Layout {
    let end = 0;
    const members = args.map((type, i) => {
      const decorations = this.module.decorationsOf(id, i);
      const layout = this.layoutOf(type, decorations);
      const offset = decorations.get(Decoration.Offset) ?? end;
      end = offset + layout.size;
      return { name: this.module.nameOf(id, i) || `member${i}`, offset, layout };
    });
    return structLayout(members);
  }

  /** Works out a constant, after those that it is made of. There can be a long chain of them. */
  private constant(id: number): Operand {
    const { asm, module, operands } = this;
    const needed = new Set([module.definitionOf(id)]);
    for (const constant of needed) {
      for (const part of partsOf(constant)) if (!operands.has(part)) needed.add(module.definitionOf(part));
    }
    const { origin } = asm;
    for (const constant of [...needed].sort((a, b) => a.at - b.at)) {
      if (operands.has(constant.id)) continue;
      const layout = this.layoutOf(constant.type);
      asm.origin = constant.at;
      operands.set(constant.id, { at: this.evaluate(constant, layout), layout });
    }
    asm.origin = origin;
    return operands.get(id) as Operand;
  }

  private evaluate(constant: Instruction, layout: Layout): number {
    const { asm } = this;
    const { opcode, args } = constant;
    this.requireKnownDecorations(constant);
    switch (opcode) {
      case Op.ConstantTrue:
      case Op.SpecConstantTrue:
        return this.scalar(constant, layout, 1);
      case Op.ConstantFalse:
      case Op.SpecConstantFalse:
        return this.scalar(constant, layout, 0);
      case Op.Constant:
      case Op.SpecConstant:
        return this.scalar(constant, layout, layout === SCALAR_LAYOUTS.f16 ? widenHalf(args[0] & 0xffff) : args[0]);
      case Op.ConstantNull:
        return asm.allocate(layout.scalars);
      case Op.ConstantComposite:
      case Op.SpecConstantComposite: {
        const parts = args.map((part) => this.operand(part));
        return asm.now(() => concatenate(asm, parts));
      }
      case Op.SpecConstantOp:
        // Compilers move a division by a constant out of the branch that tests it.
        return asm.nowOrUnspecified(layout.scalars, () =>
          this.compute({ ...constant, opcode: args[0], args: args.slice(1) }),
        );
      case Op.Undef:
        return asm.now(() => this.compute(constant));
      default:
        throw refusal("malformed", constant, "does not come before every use of its result");
    }
  }

  private scalar({ id }: Instruction, layout: Layout, bits: number): number {
    const specId = this.module.decorationsOf(id).get(Decoration.SpecId);
    if (specId === undefined) return this.asm.constant(bits);
    const key = String(specId);
    // Constants that share an id are set together, so the first one's name stands for them all.
    const first = this.module.settable.get(specId);
    // A host gives bits, so a number is read as the first one's type, unless either is a boolean.
    const [own, shared] = [scalarIn(layout), scalarIn(this.layoutOf(this.module.definitionOf(first ?? id).type))];
    const scalar = own === "bool" || shared === "bool" || own === "f16" || shared === "f16" ? own : shared;
    const description = { key, name: this.module.nameOf(first ?? id), scalar, required: false };
    this.overrides.set(key, description);
    return this.asm.constant(suppliedBits(this.supplied, [key, description.name], description) ?? bits);
  }
}
