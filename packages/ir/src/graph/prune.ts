import { withMarkEdges } from "../analysis/dominators.ts";
import { BuildError } from "../build/misuse.ts";
import * as make from "../tree/make.ts";
import type { ValueOf } from "../tree/node.ts";
import { emptyBlock, jumpTo, UNREACHABLE, withBlocks, withValue } from "./blocks.ts";
import { postorder, predecessorsOf } from "./dominators.ts";
import type { Atom, BasicBlock, GraphFunction, Phi } from "./graph.ts";
import { reversePostorder } from "./loops.ts";

/** The blocks that can be reached, and an empty one for each other that their marks name. */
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

type Needed = readonly (BasicBlock | undefined)[];

/** Whether each block that is reached comes after some way into it, and so after all that dominate it. */
function isEnteredInTurn(order: readonly number[], blocks: readonly BasicBlock[], needed: Needed): boolean {
  const isEntered = blocks.map((_, block) => block === 0);
  for (const block of order) {
    if (needed[block] !== blocks[block]) continue;
    if (!isEntered[block]) return false;
    for (const target of blocks[block].exit.targets) isEntered[target] = true;
  }
  return true;
}

/** Their own order if it will do. Otherwise each construct comes before its merge block, unless the marks are wrong. */
function orderOf(blocks: readonly BasicBlock[], needed: Needed, hasNewBlocks: boolean): number[] {
  const own: number[] = [];
  for (let block = 0; block < blocks.length; block++) if (needed[block]) own.push(block);
  if (!hasNewBlocks && isEnteredInTurn(own, blocks, needed)) return own;
  const structured = reversePostorder(withMarkEdges(needed.map((each) => each ?? emptyBlock(UNREACHABLE))));
  if (isEnteredInTurn(structured, blocks, needed)) return structured;
  return [...reversePostorder(blocks), ...own.filter((block) => needed[block] !== blocks[block])];
}

/**
 * Finishes an edit to a function's edges: drops the blocks that can no longer be reached, and the operands of phis
 * that came by edges that are gone. The rest are put in order, and numbered by it.
 */
export function pruned(fn: GraphFunction, edited: readonly BasicBlock[]): GraphFunction {
  const needed = neededBlocks(edited);
  const order = orderOf(edited, needed, edited.length > fn.blocks.length);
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
  const values: (Atom | undefined)[] = edited.map(() => undefined);
  const mended = ({ symbol, incoming }: Phi, sources: readonly number[]): Phi => {
    for (const from of sources) values[order[from]] = undefined;
    for (const { from, value } of incoming) values[from] = value;
    const operands = sources.map((from) => {
      const isReached = needed[order[from]] === edited[order[from]];
      // An edge that is never taken brings the phi itself, which is how to say that it brings nothing new.
      const value = isReached ? values[order[from]] : (make.use(symbol) as ValueOf);
      if (value) return { from, value };
      const edge = `the edge from block ${order[from]}`;
      throw new BuildError(`in '${fn.name}', phi '${symbol.name}' has no value for ${edge}: use 'setIncoming'`);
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
