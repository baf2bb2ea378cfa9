import { immediateDominators } from "../graph/dominators.ts";
import type { BasicBlock, GraphFunction } from "../graph/graph.ts";
import { NO_ARGS } from "../tree/make.ts";
import { controlFlowOf } from "./control-flow.ts";
import { analysisOfBlocks } from "./of-blocks.ts";

/** A tree over the blocks of a function, in which a block's ancestors are those that dominate it. */
export class DominatorTree {
  /** Each block's immediate dominator: itself for a root, and -1 if it is not in the tree. */
  readonly parent: ArrayLike<number>;
  /** The blocks of the tree, each followed at once by all that it dominates. */
  readonly preorder: readonly number[];
  /** A block dominates those from its own place in `preorder` up to its `end`. */
  private readonly start: number[];
  private readonly end: number[];

  constructor(parent: ArrayLike<number>) {
    const count = parent.length;
    const lastChild: number[] = new Array(count).fill(-1);
    const earlierSibling = lastChild.slice();
    const pending: number[] = [];
    for (let block = 0; block < count; block++) {
      const above = parent[block];
      if (above === block) pending.push(block);
      else if (above >= 0) {
        earlierSibling[block] = lastChild[above];
        lastChild[above] = block;
      }
    }
    const preorder: number[] = [];
    const start: number[] = new Array(count).fill(-1);
    const end = start.slice();
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      end[block] = preorder.push(block);
      start[block] = end[block] - 1;
      for (let child = lastChild[block]; child >= 0; child = earlierSibling[child]) pending.push(child);
    }
    for (let i = preorder.length - 1; i >= 0; i--) {
      const block = preorder[i];
      end[parent[block]] = Math.max(end[parent[block]], end[block]);
    }
    this.parent = parent;
    this.preorder = preorder;
    this.start = start;
    this.end = end;
  }

  /** Takes constant time. Every block dominates itself. */
  dominates(ancestor: number, block: number): boolean {
    return ancestor === block || (this.start[ancestor] <= this.start[block] && this.start[block] < this.end[ancestor]);
  }
}

/** A block that is nothing but its edges. */
function edgesTo(targets: readonly number[]): BasicBlock {
  const exit = { kind: "switch", value: undefined, targets, selectors: undefined } as const;
  return { phis: NO_ARGS, instructions: NO_ARGS, merge: undefined, continuing: undefined, exit, has: 0 };
}

/** The blocks with more edges: from the head of each construct to the blocks that its marks name. */
export function withMarkEdges(blocks: readonly BasicBlock[]): BasicBlock[] {
  return blocks.map((block) => {
    const { merge, continuing, exit } = block;
    if (merge === undefined) return block;
    return edgesTo(continuing === undefined ? [...exit.targets, merge] : [...exit.targets, continuing, merge]);
  });
}

/** One block dominates another if every path from the entry to the other goes through it. */
export const dominatorsOf = /* @__PURE__ */ analysisOfBlocks(
  ({ blocks }: GraphFunction) => new DominatorTree(immediateDominators(blocks)),
);

/** Dominators as structured control flow sees them: nothing inside a construct dominates what comes after it. */
export const structuralDominatorsOf = /* @__PURE__ */ analysisOfBlocks(
  ({ blocks }: GraphFunction) => new DominatorTree(immediateDominators(withMarkEdges(blocks))),
);

/**
 * One block post-dominates another if every path from the other out of the function goes through it. The tree has a
 * root for each block that no other post-dominates, and leaves out those with no way out.
 */
export const postDominatorsOf = /* @__PURE__ */ analysisOfBlocks((fn: GraphFunction) => {
  // The reversed graph starts from one more block, which stands for leaving the function.
  const exits = fn.blocks.flatMap(({ exit }, block) => (exit.targets.length === 0 ? [block + 1] : []));
  const reversed = [exits, ...controlFlowOf(fn).predecessors.map((sources) => sources.map((from) => from + 1))];
  const parents = immediateDominators(reversed.map(edgesTo)).slice(1);
  return new DominatorTree(parents.map((parent, block) => (parent === 0 ? block : Math.max(parent - 1, -1))));
});

/** For each block, those where its dominance ends: where a value that it defines may meet another. */
export const dominanceFrontiersOf = /* @__PURE__ */ analysisOfBlocks(
  (fn: GraphFunction): readonly (readonly number[])[] => {
    const { parent } = dominatorsOf(fn);
    const { predecessors, isReached } = controlFlowOf(fn);
    const frontiers = fn.blocks.map((): number[] => []);
    predecessors.forEach((sources, join) => {
      for (let block of sources) {
        if (!isReached[block]) continue;
        for (; block !== parent[join] && frontiers[block].at(-1) !== join; block = parent[block]) {
          frontiers[block].push(join);
        }
      }
    });
    return frontiers;
  },
);
