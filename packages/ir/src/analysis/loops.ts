import type { GraphFunction } from "../graph/graph.ts";
import { findLoops, jumpsOnlyForward } from "../graph/loops.ts";
import { controlFlowOf } from "./control-flow.ts";
import { dominatorsOf } from "./dominators.ts";
import { analysisOfBlocks } from "./of-blocks.ts";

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
  /** All its blocks, with those of the loops inside it, in the function's order. */
  readonly blocks: readonly number[];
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

function isWithin(inner: NaturalLoop | undefined, outer: NaturalLoop): boolean {
  let loop = inner;
  while (loop && loop.depth > outer.depth) loop = loop.parent;
  return loop === outer;
}

/** The cycles that a function has, whatever its marks say. */
export const loopsOf = /* @__PURE__ */ analysisOfBlocks((fn: GraphFunction): Loops => {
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
    let inside: number[] | undefined;
    const loop: NaturalLoop = {
      header: block,
      latches,
      preheader,
      parent,
      depth: (parent?.depth ?? 0) + 1,
      // Listing them for every loop would take quadratic time in a deep nest.
      get blocks() {
        inside ??= [...blocks.keys()].filter((each) => isWithin(around[each], loop));
        return inside;
      },
    };
    all.push(loop);
    around[block] = loop;
  }
  return { all, around, isReducible: true };
});
