import type { GraphFunction } from "../graph/graph.ts";
import { structuralDominatorsOf } from "./dominators.ts";
import { analysisOfBlocks } from "./of-blocks.ts";

/** The nesting that a function's merge marks declare. */
export interface Constructs {
  /** For each block, the head of the innermost construct that holds it and that it does not head, or -1. */
  readonly enclosing: readonly number[];
  /** Whether a block is in the continuing part of some loop. */
  readonly isContinuing: readonly boolean[];
}

/** Which construct each block lies in. */
export const constructsOf = /* @__PURE__ */ analysisOfBlocks((fn: GraphFunction): Constructs => {
  const { parent, preorder } = structuralDominatorsOf(fn);
  const enclosing = fn.blocks.map(() => -1);
  const isContinuing = fn.blocks.map(() => false);
  for (const block of preorder) {
    const above = parent[block];
    const { merge, continuing } = fn.blocks[above];
    if (above === block) continue;
    enclosing[block] = merge === undefined || merge === block ? enclosing[above] : above;
    isContinuing[block] = isContinuing[above] || continuing === block;
  }
  return { enclosing, isContinuing };
});
