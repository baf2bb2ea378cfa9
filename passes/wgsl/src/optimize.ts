import { Has, storedType, type TargetOption, Trait, type Tree } from "@nanoshade/ir";
import { nameTables, promoteLocals } from "@nanoshade/optimize";
import { type Context, NO_SPAN, type Pass, type Problem, SourceError } from "@nanoshade/pipeline";
import { around, optimizationRound, optimizeThroughGraph, repeated } from "@nanoshade/routes";
import { printTree } from "./print/tree.ts";
import { deferEarlyFailures } from "./rules/defer-early-failures.ts";
import { checkUniformity } from "./uniformity/uniformity.ts";

const throughGraph = optimizeThroughGraph.insertBefore(nameTables, deferEarlyFailures);

/** A phi becomes stores on its edges, which may stand under conditions that the author's stores did not. */
const keepingVariables = (): Pass<Tree> =>
  throughGraph.replace("optimize-rounds", repeated(optimizationRound.remove(promoteLocals)));

function isUniformEnough(tree: Tree, { options, sources, record, run }: Context<TargetOption>): boolean {
  if (!tree.functions.some(({ body }) => body.has & Has.Collective)) return true;
  const problems: Problem[] = [];
  checkUniformity.transform(tree, { options, sources, record, run, report: (problem) => problems.push(problem) });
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
