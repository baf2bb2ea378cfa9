/**
 * What the interpreter refuses: all that the shared table of classes does, unless it is listed here, and the modes that
 * it cannot follow. It never fuses, reorders or merges, so it keeps the rest by its nature.
 */

import { changesArithmetic } from "@nanoshade/ir";
import { ImageOperands, MemoryAccess, nameOf, Op, refusedBit, refusedValue } from "@nanoshade/spirv-format";
import { type Instruction, refusal } from "./module.ts";

/** These can be interpreted, though they cannot be translated. */
const INTERPRETED_IMAGE_OPERANDS = ImageOperands.MinLod;

/** Throws if there is something to refuse, which is named as in "the decoration Patch". */
export function requireAccepted(instruction: Instruction, refused: string | undefined): void {
  if (refused) throw refusal("unsupported", instruction, `has ${refused}, which cannot be interpreted`);
}

export function requireKnownImageOperands(instruction: Instruction, mask: number): void {
  requireAccepted(instruction, refusedBit("ImageOperands", mask & ~INTERPRETED_IMAGE_OPERANDS));
}

/** For what a module says of itself. */
export function requireKnownHeader(instruction: Instruction): void {
  const { opcode, args } = instruction;
  if (opcode === Op.Capability) requireAccepted(instruction, refusedValue("Capability", args[0]));
  else requireAccepted(instruction, refusedValue("AddressingModel", args[0]) ?? refusedValue("MemoryModel", args[1]));
}

export function requireKnownMode(instruction: Instruction): void {
  const mode = instruction.args[1];
  const name = nameOf("ExecutionMode", mode) ?? "";
  requireAccepted(
    instruction,
    changesArithmetic(name) ? `the execution mode ${name}` : refusedValue("ExecutionMode", mode),
  );
}

/** For a load, a store or a copy, whose masks start at `position`. */
export function requireKnownMemoryOperands(instruction: Instruction, position: number): void {
  const withOperand = [MemoryAccess.Aligned, MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible];
  for (let at = position; at < instruction.args.length; ) {
    const mask = instruction.args[at];
    requireAccepted(instruction, refusedBit("MemoryAccess", mask));
    at += 1 + withOperand.filter((bit) => mask & bit).length;
  }
}
