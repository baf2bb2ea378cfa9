/** Edits to the list of a function's blocks, once its phis are gone. */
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

/** Puts blocks in a new order. Those that it leaves out are dropped, with any marks that name them. */
export function reorder(blocks: readonly BasicBlock[], order: readonly number[]): BasicBlock[] {
  const positions = blocks.map((): number | undefined => undefined);
  for (let i = 0; i < order.length; i++) positions[order[i]] = i;
  const moved = (block: number): number => positions[block] as number;
  return order.map((block) => {
    const { phis, instructions, merge, continuing, exit, has } = blocks[block];
    return {
      phis,
      instructions,
      merge: merge && positions[merge],
      continuing: continuing && positions[continuing],
      exit: exit.targets.length === 0 ? exit : withTargets(exit, exit.targets.map(moved)),
      has,
    };
  });
}
