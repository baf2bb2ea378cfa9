/** Vulkan's "extended alignment", which uniform buffers must have unless `uniformBufferStandardLayout` is on. */
import { Decoration, Op, StorageClass } from "@nanoshade/spirv-format";
import type { SpirvIndex } from "./spirv-index.ts";

/** Arrays, matrices and structures start on a multiple of this, and nothing may lie in the rest of their last one. */
const EXTENDED_ALIGNMENT = 16;

const isAligned = (bytes: number | undefined): boolean => (bytes ?? 0) % EXTENDED_ALIGNMENT === 0;

const AGGREGATES: readonly number[] = [Op.TypeArray, Op.TypeRuntimeArray, Op.TypeMatrix, Op.TypeStruct];

class ExtendedLayout {
  private readonly module: SpirvIndex;
  private readonly verdicts = new Map<number, boolean>();

  constructor(module: SpirvIndex) {
    this.module = module;
  }

  /** Whether a type that starts on a multiple of 16 has the layout. */
  fits(type: number): boolean {
    const verdict = this.verdicts.get(type) ?? this.examine(type);
    this.verdicts.set(type, verdict);
    return verdict;
  }

  private examine(type: number): boolean {
    const { module } = this;
    const { opcode, operands } = module.type(type);
    if (opcode === Op.TypeArray || opcode === Op.TypeRuntimeArray)
      return isAligned(module.decoration(type, Decoration.ArrayStride)) && this.fits(operands[1]);
    if (opcode !== Op.TypeStruct) return true;
    const members = operands.subarray(1);
    return members.every((member, i) => {
      if (!AGGREGATES.includes(module.type(member).opcode)) return true;
      const offset = module.decoration(type, Decoration.Offset, i) as number;
      if (!isAligned(offset) || !isAligned(module.decoration(type, Decoration.MatrixStride, i))) return false;
      const next = module.decoration(type, Decoration.Offset, i + 1) ?? Infinity;
      return this.fits(member) && next >= offset + this.paddedSize(type, i);
    });
  }

  /** The bytes that a member takes, rounded up to 16. Members are in the order of their offsets. */
  private paddedSize(struct: number, member: number): number {
    return Math.ceil(this.sizeOf(struct, member) / EXTENDED_ALIGNMENT) * EXTENDED_ALIGNMENT;
  }

  private sizeOf(struct: number, member: number): number {
    const { module } = this;
    const type = module.type(struct).operands[member + 1];
    const { opcode, operands } = module.type(type);
    switch (opcode) {
      case Op.TypeStruct: {
        const last = operands.length - 2;
        return (module.decoration(type, Decoration.Offset, last) as number) + this.sizeOf(type, last);
      }
      case Op.TypeArray:
        return (module.decoration(type, Decoration.ArrayStride) as number) * (module.constant(operands[2]) ?? 1);
      case Op.TypeMatrix:
        return (module.decoration(struct, Decoration.MatrixStride, member) as number) * operands[2];
      case Op.TypeVector:
        return (module.type(operands[1]).operands[1] / 8) * operands[2];
      default:
        return operands[1] / 8;
    }
  }
}

export function needsStandardUniformLayout(module: SpirvIndex): boolean {
  const layout = new ExtendedLayout(module);
  return module
    .all(Op.Variable)
    .some((variable) => variable[2] === StorageClass.Uniform && !layout.fits(module.heldBy(variable)));
}
