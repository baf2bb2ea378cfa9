import { check } from "../build/misuse.ts";
import type { GraphFunction } from "../graph/graph.ts";
import { computedOnce } from "./computed-once.ts";

/** As `computedOnce`, for an analysis that is easily given a whole Graph, or a function of a Tree, by mistake. */
export function analysisOfBlocks<Result extends object>(
  compute: (fn: GraphFunction) => Result,
): (fn: GraphFunction) => Result {
  return computedOnce((fn) => {
    check(Array.isArray(fn?.blocks), "this analysis needs one function of a Graph, such as graph.functions[0]");
    return compute(fn);
  });
}
