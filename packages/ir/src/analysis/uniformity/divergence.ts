import type { GraphFunction } from "../../graph/graph.ts";
import { constructsOf } from "../constructs.ts";
import { postDominatorsOf } from "../dominators.ts";
import { loopsOf } from "../loops.ts";

/** Where invocations are apart, once they have left a block by different edges. */
export interface Divergence {
  readonly apart: ReadonlySet<number>;
  /** The block where they are all together again, if there is one. */
  readonly join: number | undefined;
}

/** The blocks that a block leads to without passing `stop`. */
export function blocksAfter({ blocks }: GraphFunction, start: number, stop?: number): Set<number> {
  const reached = new Set(blocks[start].exit.targets.filter((target) => target !== stop));
  for (const block of reached)
    for (const target of blocks[block].exit.targets) if (target !== stop) reached.add(target);
  return reached;
}

/**
 * They meet at the first block that all their paths go through, unless it lies in a construct that they may be in at
 * different times: only a merge block promises to wait. So nothing does for those who leave a loop that has no marks.
 */
export function divergenceAt(fn: GraphFunction, source: number): Divergence {
  const { parent } = postDominatorsOf(fn);
  const { enclosing } = constructsOf(fn);
  const { all, around, isReducible } = loopsOf(fn);
  for (let join = source; isReducible && parent[join] >= 0 && parent[join] !== join; ) {
    join = parent[join];
    const apart = blocksAfter(fn, source, join);
    if (all.some(({ header }) => apart.has(header) && fn.blocks[header].continuing === undefined)) break;
    let isInside = false;
    for (let head = enclosing[join]; head >= 0; head = enclosing[head]) isInside ||= head === source || apart.has(head);
    for (let loop = around[join]; loop; loop = loop.parent) isInside ||= apart.has(loop.header);
    if (!isInside) return { apart, join };
  }
  return { apart: blocksAfter(fn, source), join: undefined };
}
