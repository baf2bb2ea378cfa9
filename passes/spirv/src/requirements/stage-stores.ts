/** Whether a stage has memory that it could write, which Vulkan's vertex and fragment stages need a feature for. */
import { Decoration, Op, StorageClass } from "@nanoshade/spirv-format";
import type { Instruction, Operands, SpirvIndex } from "./spirv-index.ts";

/** What `OpTypeImage` says of an image that is used without a sampler. */
const STORAGE_IMAGE = 2;

const TAKE_A_POINTER: readonly number[] = [
  Op.Load,
  Op.AccessChain,
  Op.InBoundsAccessChain,
  Op.ArrayLength,
  Op.ImageTexelPointer,
  Op.CopyObject,
];

/** The operands that may be a variable or a function. The others may be literals that look like their ids. */
function referencesOf({ opcode, operands }: Instruction): Operands | undefined {
  if (opcode === Op.FunctionCall) return operands.subarray(2);
  if (opcode === Op.Store || opcode === Op.AtomicStore) return operands.subarray(0, 1);
  if (opcode === Op.CopyMemory) return operands.subarray(0, 2);
  const isAtomic = opcode >= Op.AtomicLoad && opcode <= Op.AtomicXor;
  return isAtomic || TAKE_A_POINTER.includes(opcode) ? operands.subarray(2, 3) : undefined;
}

function isWritable(module: SpirvIndex, variable: Operands): boolean {
  const [, id, storageClass] = variable;
  if (module.decoration(id, Decoration.NonWritable) !== undefined) return false;
  if (storageClass === StorageClass.StorageBuffer) return true;
  const { opcode, operands } = module.type(module.heldBy(variable));
  return opcode === Op.TypeImage && operands[6] === STORAGE_IMAGE;
}

/** Vulkan asks that each storage buffer and image that the stage uses be `NonWritable`, not that it never be written. */
export function usesWritableStorage(module: SpirvIndex, executionModel: number): boolean {
  const entryPoints = module.all(Op.EntryPoint).filter(([model]) => model === executionModel);
  const reached = new Set(entryPoints.map(([, fn]) => fn));
  // A set's iterator also visits what is added on the way.
  for (const id of reached) {
    for (const instruction of module.functions.get(id) ?? []) {
      for (const used of referencesOf(instruction) ?? []) reached.add(used);
    }
  }
  return module.all(Op.Variable).some((variable) => reached.has(variable[1]) && isWritable(module, variable));
}
