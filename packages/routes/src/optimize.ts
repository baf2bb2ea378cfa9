import { hoistLocals } from "@nanoshade/hoist-locals";
import type { Graph } from "@nanoshade/ir";
import { linearize } from "@nanoshade/linearize";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import {
  anchorBindings,
  forwardLoads,
  hoistInvariants,
  inlineCalls,
  localizePrivates,
  nameTables,
  nameValues,
  promoteLocals,
  propagateConstants,
  removeDeadCode,
  removeGuards,
  removeSpareAnchors,
  removeUnusedDeclarations,
  selectValues,
  shareSubexpressions,
  simplifyAlgebra,
  simplifyComposites,
  simplifyControlFlow,
  splitAggregates,
  widenFilters,
} from "@nanoshade/optimize";
import { type AnyPass, type Context, type Pass, pipeline } from "@nanoshade/pipeline";
import { inlinePointerLets } from "@nanoshade/pointers";
import { eliminateLabels } from "@nanoshade/structurize";
import { graphToTree } from "./structuring.ts";

/** One step of a pipeline that decides for itself how to run another, and keeps that one's contract. */
export function around<Program, Options>(
  name: string,
  summary: string,
  inner: Pass<Program, Program, Options>,
  transform: (input: Program, context: Context<Options>) => Program,
): Pass<Program, Program, Options> {
  const { from, to, requires, introduces } = inner;
  return { name, summary, from, to, requires, removes: [], introduces, passes: [inner as AnyPass], transform };
}

/** One round of `optimize`, from Graph to Graph. Each of these passes can give the others more to do. */
export const optimizationRound = pipeline(
  localizePrivates,
  splitAggregates,
  promoteLocals,
  propagateConstants,
  simplifyComposites,
  shareSubexpressions,
  forwardLoads,
  removeGuards,
  simplifyAlgebra,
  removeDeadCode,
  selectValues,
  simplifyControlFlow,
  hoistInvariants,
);

/** Few programs change after this many, and without a limit the time would not be linear. */
const MAX_ROUNDS = 6;

export function repeated(round: Pass<Graph>): Pass<Graph> {
  return around("optimize-rounds", "Repeats a round of optimizations", round, (input, context) => {
    let graph = input;
    for (let count = 0; count < MAX_ROUNDS; count++) {
      const next = context.run(round, graph);
      if (next === graph) break;
      graph = next;
    }
    return graph;
  });
}

/** Tree to an optimized Graph. It stands in a pipeline where `linearize` would. */
export const optimize = pipeline(
  anchorBindings,
  inlineCalls,
  eliminateLabels,
  hoistLocals,
  linearize,
  nameValues,
  repeated(optimizationRound),
  removeSpareAnchors,
  removeUnusedDeclarations,
);

/** A Tree to an optimized one that reads as a person would write it. */
export const optimizeThroughGraph = pipeline(
  widenFilters,
  // A pointer that is never used still uses its binding, and is about to go.
  anchorBindings,
  inlinePointerLets,
  lowerShortCircuit,
  optimize,
  graphToTree,
  nameTables,
);
