import { definePass, Has, hasNode, type Node, type Tree, withPlace } from "@nanoshade/ir";
import type { Problem } from "@nanoshade/pipeline";
import { refusedBarrier } from "../uniformity/facts.ts";
import { barrierProblems, checkUniformity } from "../uniformity/uniformity.ts";

const isBarrier = (node: Node): boolean => node.kind === "builtin" && node.op.row.collective === "barrier";

/** SPIR-V has no lines to point at, so each message says which instruction it is about. */
function placed(tree: Tree, problem: Problem): Problem {
  const { message, span, notes = [] } = problem;
  return {
    ...problem,
    code: "inexpressible",
    message: withPlace(tree, `WGSL cannot express a barrier that may not be uniform: ${message}`, span),
    notes: notes.map((note) => ({ ...note, message: withPlace(tree, note.message, note.span) })),
  };
}

/**
 * WGSL's uniformity analysis, for a Tree that was translated or optimized. Other passes waive it for all but barriers,
 * so it is skipped where there is none.
 */
export const checkBarriers = definePass({
  name: "check-barriers",
  summary: "Refuses a barrier that WGSL cannot show to be in uniform control flow",
  requires: checkUniformity.requires,
  removes: [refusedBarrier],
  run(tree, context) {
    if (!hasNode(tree, Has.Collective, isBarrier)) return tree;
    for (const problem of barrierProblems(tree)) context.report(placed(tree, problem));
    return tree;
  },
});
