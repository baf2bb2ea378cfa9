import { collectivesInDoubt, Has, hasNode, type Node, type Tree } from "@nanoshade/ir";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { nameTables } from "@nanoshade/optimize";
import { NO_SPAN, type Pass, pipeline } from "@nanoshade/pipeline";
import { around, optimizeThroughGraph } from "@nanoshade/routes";
import { checkBarriers } from "./barriers/check-barriers.ts";
import type { TargetOption } from "./grammar/target.ts";
import { nestAfterExits } from "./repairs/nest-after-exits.ts";
import { pinUniformVariables } from "./repairs/pin-uniform-variables.ts";
import { rejoinBeforeContinuing } from "./repairs/rejoin-before-continuing.ts";
import { waiveUniformity } from "./repairs/waive-uniformity.ts";
import { deferEarlyFailures } from "./rules/defer-early-failures.ts";
import { nameResultTypes } from "./rules/name-result-types.ts";
import { barrierProblems } from "./uniformity/uniformity.ts";

const optimizeForWgsl = pipeline(
  optimizeThroughGraph.insertBefore("linearize", pinUniformVariables).insertBefore(nameTables, deferEarlyFailures),
  nameResultTypes,
  rejoinBeforeContinuing,
  nestAfterExits,
  waiveUniformity,
  checkBarriers,
);

/**
 * In `a && f(&x)`, WGSL's analysis takes `f` to overwrite `x` whether it is called or not. It can thus accept a barrier
 * that is not uniform, which it does in no other way of writing the same thing.
 */
function hasBarrierOnTrust(tree: Tree): boolean {
  const callsSometimes = (node: Node): boolean => node.kind === "logical" && (node.args[1].has & Has.Call) !== 0;
  if (!hasNode(tree, Has.ShortCircuit, callsSometimes) || !collectivesInDoubt(tree).includes("barrier")) return false;
  return barrierProblems(pipeline(lowerShortCircuit).run(tree).output).length > 0;
}

/** A Tree that WGSL accepts to an optimized one that it accepts. */
export const optimizeTree: Pass<Tree, Tree, TargetOption> = around<Tree, TargetOption>(
  "optimize-tree",
  "Optimizes a Tree that will be written as WGSL",
  optimizeForWgsl,
  (tree, context) => {
    if (!hasBarrierOnTrust(tree)) return context.run(optimizeForWgsl, tree);
    const message = "the shader was not optimized, because a barrier depends on what a call after && or || overwrites";
    context.report({ severity: "info", code: "not-optimized", message, span: NO_SPAN });
    return tree;
  },
);
