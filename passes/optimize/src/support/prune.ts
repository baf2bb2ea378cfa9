import {
  type BasicBlock,
  basicBlock,
  type Exit,
  type GraphFunction,
  make,
  type Phi,
  postorder,
  predecessorsOf,
  reversePostorder,
  type ValueOf,
  withMarkEdges,
} from "@nanoshade/ir";
import { jumpTo, withBlocks, withValue } from "./blocks.ts";

const UNREACHABLE: Exit = { kind: "unreachable", value: undefined, targets: make.NO_ARGS, selectors: undefined };

const emptyBlock = (exit: Exit): BasicBlock =>
  basicBlock({ phis: make.NO_ARGS, instructions: make.NO_ARGS, merge: undefined, continuing: undefined, exit });

/** The blocks that can be reached, and an empty one for each other that their marks name, as SPIR-V requires. */
function neededBlocks(blocks: readonly BasicBlock[]): (BasicBlock | undefined)[] {
  const needed = blocks.map((): BasicBlock | undefined => undefined);
  const reached = postorder(blocks);
  for (const block of reached) needed[block] = blocks[block];
  for (const header of reached) {
    const { continuing } = blocks[header];
    // Nothing may jump to the entry, whatever its marks say.
    if (continuing !== undefined) needed[continuing] ??= emptyBlock(header === 0 ? UNREACHABLE : jumpTo(header));
  }
  for (const header of reached) {
    const { merge } = blocks[header];
    if (merge !== undefined) needed[merge] ??= emptyBlock(UNREACHABLE);
  }
  return needed;
}

/** Their own order, unless a block is now reached only from later ones, which may then dominate it. */
function orderOf(blocks: readonly BasicBlock[], needed: readonly (BasicBlock | undefined)[]): number[] {
  const order: number[] = [];
  const isEntered = blocks.map((_, block) => block === 0);
  for (let block = 0; block < blocks.length; block++) {
    if (!needed[block]) continue;
    if (needed[block] === blocks[block] && !isEntered[block]) {
      return reversePostorder(withMarkEdges(needed.map((each) => each ?? emptyBlock(UNREACHABLE))));
    }
    order.push(block);
    if (needed[block] === blocks[block]) for (const target of blocks[block].exit.targets) isEntered[target] = true;
  }
  return order;
}

/**
 * Finishes an edit to a function's edges: drops the blocks that can no longer be reached, and the operands of phis
 * that came by edges that are gone.
 */
export function pruned(fn: GraphFunction, edited: readonly BasicBlock[]): GraphFunction {
  const needed = neededBlocks(edited);
  const order = orderOf(edited, needed);
  const positions = edited.map(() => -1);
  for (let i = 0; i < order.length; i++) positions[order[i]] = i;
  const moved = (block: number): number => positions[block];
  const blocks = order.map((block): BasicBlock => {
    const { phis, instructions, merge, continuing, exit, has } = needed[block] as BasicBlock;
    return {
      phis,
      instructions,
      merge: merge && moved(merge),
      continuing: continuing && moved(continuing),
      exit: withValue(exit, exit.value, exit.targets.map(moved)),
      has,
    };
  });
  const predecessors = predecessorsOf(blocks);
  const values: (Phi["incoming"][number]["value"] | undefined)[] = edited.map(() => undefined);
  const mended = ({ symbol, incoming }: Phi, sources: readonly number[]): Phi => {
    for (const { from, value } of incoming) values[from] = value;
    const operands = sources.map((from) => {
      const isReached = needed[order[from]] === edited[order[from]];
      // An edge that is never taken brings the phi itself, which is how to say that it brings nothing new.
      return { from, value: (isReached ? values[order[from]] : make.use(symbol)) as ValueOf };
    });
    return { symbol, incoming: operands };
  };
  return withBlocks(
    fn,
    blocks.map((block, position) =>
      block.phis.length === 0
        ? block
        : { ...block, phis: block.phis.map((phi) => mended(phi, predecessors[position])) },
    ),
  );
}
