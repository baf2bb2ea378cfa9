import { definePass, type Graph, type GraphFunction, graphLanguage, mapFunctions } from "@nanoshade/ir";
import type { Pass } from "@nanoshade/pipeline";

/** Makes a pass over each function of a Graph. Any such pass may bring constants to where they would be rejected. */
export function functionPass(
  name: string,
  summary: string,
  change: (fn: GraphFunction, graph: Graph) => GraphFunction,
): Pass<Graph> {
  return definePass({
    name,
    summary,
    from: graphLanguage,
    introduces: ["early-failure"],
    run: (graph) => mapFunctions(graph, (fn) => change(fn, graph)),
  });
}
