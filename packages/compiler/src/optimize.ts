import { type Graph, Has, storedType, type TargetOption, Trait, type Tree } from "@nanoshade/ir";
import {
  type AnyPass,
  type Context,
  NO_SPAN,
  type Pass,
  type Problem,
  pipeline,
  SourceError,
} from "@nanoshade/pipeline";
import { printTree } from "@nanoshade/wgsl";
import * as passes from "./passes.ts";
import { wgslToSpirv, wgslToWgsl } from "./pipelines.ts";
import { graphToTree, spirvToSpirv, spirvToWgsl } from "./spirv-pipelines.ts";

/** One step of a pipeline that decides for itself how to run another, and keeps that one's contract. */
function around<Program, Options>(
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
  passes.localizePrivates,
  passes.splitAggregates,
  passes.promoteLocals,
  passes.propagateConstants,
  passes.simplifyComposites,
  passes.shareSubexpressions,
  passes.forwardLoads,
  passes.removeGuards,
  passes.simplifyAlgebra,
  passes.removeDeadCode,
  passes.selectValues,
  passes.simplifyControlFlow,
  passes.hoistInvariants,
);

/** Few programs change after this many, and without a limit the time would not be linear. */
const MAX_ROUNDS = 6;

function repeated(round: Pass<Graph>): Pass<Graph> {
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
  passes.anchorBindings,
  passes.inlineCalls,
  passes.eliminateLabels,
  passes.hoistLocals,
  passes.linearize,
  passes.nameValues,
  repeated(optimizationRound),
  passes.removeSpareAnchors,
  passes.removeUnusedDeclarations,
);

const throughGraph = pipeline(
  passes.widenFilters,
  // A pointer that is never used still uses its binding, and is about to go.
  passes.anchorBindings,
  passes.inlinePointerLets,
  passes.lowerShortCircuit,
  optimize,
  graphToTree,
  passes.deferEarlyFailures,
  passes.nameTables,
);

/** A phi becomes stores on its edges, which may stand under conditions that the author's stores did not. */
const keepingVariables = (): Pass<Tree> =>
  throughGraph.replace("optimize-rounds", repeated(optimizationRound.remove(passes.promoteLocals)));

function isUniformEnough(tree: Tree, { options, record, run }: Context<TargetOption>): boolean {
  if (!tree.functions.some(({ body }) => body.has & Has.Collective)) return true;
  const problems: Problem[] = [];
  passes.checkUniformity.transform(tree, { options, record, run, report: (problem) => problems.push(problem) });
  return problems.every(({ severity }) => severity !== "error");
}

/** The result of `atomicCompareExchangeWeak` has no name, so a variable of it cannot be declared ahead of its value. */
function isPrintable(tree: Tree): boolean {
  try {
    if (tree.globals.some(({ symbol }) => storedType(symbol.type).traits & Trait.HasAtomic)) printTree(tree);
    return true;
  } catch (error) {
    if (error instanceof SourceError) return false;
    throw error;
  }
}

/**
 * A Tree that WGSL accepts to an optimized one that it accepts. WGSL judges the shape of code, not only what it does,
 * so it has the last word: if it refuses the result, variables stay in memory, and failing that the input is kept.
 */
export const optimizeTree: Pass<Tree, Tree, TargetOption> = around<Tree, TargetOption>(
  "optimize-tree",
  "Optimizes a Tree that will be written as WGSL",
  throughGraph,
  (tree, context) => {
    for (const attempt of [() => throughGraph, keepingVariables]) {
      const optimized = context.run(attempt(), tree);
      if (isUniformEnough(optimized, context) && isPrintable(optimized)) return optimized;
    }
    const message = "the shader was not optimized, because WGSL would have refused the result";
    context.report({ severity: "info", code: "not-optimized", message, span: NO_SPAN });
    return tree;
  },
);

/** What `compile` runs for WGSL, `to: "spirv"` and `optimize`. */
export const wgslToSpirvOptimized = wgslToSpirv.replace(passes.linearize, optimize);

/** What `compile` runs for WGSL, `to: "wgsl"` and `optimize`. */
export const wgslToWgslOptimized = wgslToWgsl.insertBefore(passes.emitWgsl, optimizeTree);

/** What `compile` runs for SPIR-V, `to: "spirv"` and `optimize`. */
export const spirvToSpirvOptimized = spirvToSpirv.replace(passes.linearize, optimize);

/** What `compile` runs for SPIR-V, `to: "wgsl"` and `optimize`. */
export const spirvToWgslOptimized = spirvToWgsl.insertBefore(passes.emitWgsl, optimizeTree);
