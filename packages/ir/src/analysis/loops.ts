import type { GraphFunction } from "../graph/graph.ts";
import { findLoops, jumpsOnlyForward } from "../graph/loops.ts";
import { computedOnce } from "./computed-once.ts";
import { controlFlowOf } from "./control-flow.ts";
import { dominatorsOf } from "./dominators.ts";

/** The blocks that a header dominates and that can lead back to it. */
export interface NaturalLoop {
  /** The one block through which it is entered. */
  readonly header: number;
  /** The blocks that jump back to the header. */
  readonly latches: readonly number[];
  /** The block before the loop, if there is only one and it leads nowhere else. */
  readonly preheader: number | undefined;
  readonly parent: NaturalLoop | undefined;
  /** 1 for an outermost loop. */
  readonly depth: number;
}

/** The loops of one function. */
export interface Loops {
  /** Each comes after the loop that holds it. */
  readonly all: readonly NaturalLoop[];
  /** For each block, the innermost loop that holds it. */
  readonly around: readonly (NaturalLoop | undefined)[];
  /** If some cycle has two entries, no loops are given: run `make-reducible` first. */
  readonly isReducible: boolean;
}

/** The cycles that a function has, whatever its marks say. */
export const loopsOf = /* @__PURE__ */ computedOnce((fn: GraphFunction): Loops => {
  const { blocks } = fn;
  const all: NaturalLoop[] = [];
  const around = blocks.map((): NaturalLoop | undefined => undefined);
  if (jumpsOnlyForward(blocks)) return { all, around, isReducible: true };
  const forest = findLoops(blocks);
  if (!forest) return { all, around, isReducible: false };
  const { predecessors, isReached } = controlFlowOf(fn);
  const dominators = dominatorsOf(fn);
  for (const block of forest.order) {
    const parent = forest.enclosing[block] < 0 ? undefined : around[forest.enclosing[block]];
    around[block] = parent;
    if (!forest.isHeader[block]) continue;
    const sources = predecessors[block].filter((from) => isReached[from]);
    const latches = sources.filter((from) => dominators.dominates(block, from));
    const before = dominators.parent[block];
    const isAlone = sources.length === latches.length + 1 && blocks[before].exit.kind === "jump";
    const preheader = isAlone && blocks[before].continuing === undefined ? before : undefined;
    const loop = { header: block, latches, preheader, parent, depth: (parent?.depth ?? 0) + 1 };
    all.push(loop);
    around[block] = loop;
  }
  return { all, around, isReducible: true };
});
