/** Makes and changes blocks that have no phis. */
import { type BasicBlock, basicBlock, type Exit, type Instruction, make } from "@nanoshade/ir";

export function plainBlock(instructions: readonly Instruction[], exit: Exit): BasicBlock {
  return basicBlock({ phis: make.NO_ARGS, instructions, merge: undefined, continuing: undefined, exit });
}

export function jumpTo(target: number): Exit {
  return { kind: "jump", value: undefined, targets: [target], selectors: undefined };
}

export function withTargets({ kind, value, selectors }: Exit, targets: readonly number[]): Exit {
  return { kind, value, targets, selectors };
}

/** The same marks over other contents. */
export function withContents(block: BasicBlock, instructions: readonly Instruction[], exit: Exit): BasicBlock {
  return basicBlock({ phis: make.NO_ARGS, instructions, merge: block.merge, continuing: block.continuing, exit });
}
