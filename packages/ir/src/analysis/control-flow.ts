import { postorder, predecessorsOf } from "../graph/dominators.ts";
import type { GraphFunction } from "../graph/graph.ts";
import { analysisOfBlocks } from "./of-blocks.ts";

/** The edges of a function, seen from their ends, and what they reach. */
export interface ControlFlow {
  /** For each block, the blocks that jump to it, once each, whether or not they can be reached. */
  readonly predecessors: readonly (readonly number[])[];
  /** The blocks that can be reached, each before all that it leads to, loops aside. */
  readonly order: readonly number[];
  readonly isReached: readonly boolean[];
}

/** Each block's predecessors, and an order to visit the blocks in. */
export const controlFlowOf = /* @__PURE__ */ analysisOfBlocks(({ blocks }: GraphFunction): ControlFlow => {
  const order = postorder(blocks).reverse();
  const isReached = blocks.map(() => false);
  for (const block of order) isReached[block] = true;
  return { predecessors: predecessorsOf(blocks), order, isReached };
});
