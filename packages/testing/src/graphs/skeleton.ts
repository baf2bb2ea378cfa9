import { type BasicBlock, basicBlock, immediateDominators, postorder, predecessorsOf } from "@nanoshade/ir";
import type { BlockRecipe, GraphRecipe } from "./recipe.ts";

/** A recipe's jumps, made valid, with what a program needs to know in order to end. */
export interface Skeleton {
  /** Each after those that dominate it. */
  readonly blocks: readonly BlockRecipe[];
  readonly predecessors: readonly (readonly number[])[];
  readonly dominators: readonly number[];
  /** The fewest jumps from each block to a return or a kill. `Infinity` marks one that must never be entered. */
  readonly distances: readonly number[];
}

/** A block with its jumps and nothing else. */
export function bareBlock({ exit, targets }: BlockRecipe): BasicBlock {
  const jumps = { kind: exit, value: undefined, targets, selectors: undefined };
  return basicBlock({ phis: [], instructions: [], merge: undefined, continuing: undefined, exit: jumps });
}

function renumbered(block: BlockRecipe, position: (block: number) => number): BlockRecipe {
  const { targets, merge, continuing } = block;
  const mark = (target: number | undefined): number | undefined => (target === undefined ? target : position(target));
  return { ...block, targets: targets.map(position), merge: mark(merge), continuing: mark(continuing) };
}

const ends = ({ exit }: BlockRecipe): boolean => exit === "return" || exit === "kill";

export function skeletonOf(recipe: GraphRecipe): Skeleton {
  const count = recipe.blocks.length;
  const given = recipe.blocks.map((block) => renumbered(block, (to) => Math.max(to % count, 1)));
  const stop = (block: number): void => {
    given[block] = { ...given[block], exit: "return", targets: [], merge: undefined, continuing: undefined };
  };
  if (count === 1) stop(0);
  const finishing = postorder(given.map(bareBlock));
  if (!finishing.some((block) => ends(given[block]))) stop(finishing[0]);

  // The recipe's own order is kept if it is allowed: it need not have every forward jump go forward.
  const isInOrder = immediateDominators(given.map(bareBlock)).every((dominator, block) => dominator <= block);
  const order = isInOrder ? [...given.keys()] : [...new Set([...finishing.reverse(), ...given.keys()])];
  const positions = new Map(order.map((block, position) => [block, position]));
  const blocks = order.map((block) => renumbered(given[block], (to) => positions.get(to) as number));
  const graph = blocks.map(bareBlock);
  const predecessors = predecessorsOf(graph);
  const distances = blocks.map((block) => (ends(block) ? 0 : Infinity));
  const queue = [...blocks.keys()].filter((block) => distances[block] === 0);
  for (const block of queue) {
    for (const from of predecessors[block]) {
      if (distances[from] < Infinity) continue;
      distances[from] = distances[block] + 1;
      queue.push(from);
    }
  }
  return { blocks, predecessors, dominators: immediateDominators(graph), distances };
}
