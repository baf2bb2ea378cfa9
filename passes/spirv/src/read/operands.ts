/** As much of the grammar as it takes to tell ids from literals in a function, without decoding instructions. */
import { Op } from "@nanoshade/spirv-format";

/** Whether an instruction in a block starts with a result type and a result. */
export function hasResult(opcode: number): boolean {
  switch (opcode) {
    case Op.Store:
    case Op.CopyMemory:
    case Op.ImageWrite:
    case Op.AtomicStore:
    case Op.ControlBarrier:
    case Op.MemoryBarrier:
    case Op.DemoteToHelperInvocation:
    case Op.AssumeTrueKHR:
    case Op.TerminateInvocation:
      return false;
    default:
      return opcode < Op.LoopMerge || opcode > Op.Unreachable;
  }
}

/** Whether an instruction can be left out without changing what a module does. */
export const isFiller = (opcode: number): boolean => opcode === Op.Line || opcode === Op.NoLine || opcode === Op.Nop;

export function isTerminator(opcode: number): boolean {
  return (opcode >= Op.Branch && opcode <= Op.Unreachable) || opcode === Op.TerminateInvocation;
}

/** Which of the first 32 operands after the result are literals or labels, as bits. */
export function literalOperands(opcode: number): number {
  switch (opcode) {
    case Op.LoopMerge:
    case Op.SelectionMerge:
    case Op.Branch:
      return -1;
    case Op.Load:
    case Op.CompositeExtract:
    case Op.ArrayLength:
    case Op.BranchConditional:
    case Op.Switch:
      return -1 << 1;
    case Op.Store:
    case Op.CopyMemory:
    case Op.CompositeInsert:
    case Op.VectorShuffle:
      return -1 << 2;
    case Op.Variable:
      return 1;
    case Op.ExtInst:
      return 1 << 1;
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
    case Op.ImageSampleProjImplicitLod:
    case Op.ImageSampleProjExplicitLod:
    case Op.ImageFetch:
    case Op.ImageRead:
      return 1 << 2;
    default:
      return opcode >= Op.ImageSampleDrefImplicitLod && opcode <= Op.ImageWrite ? 1 << 3 : 0;
  }
}
