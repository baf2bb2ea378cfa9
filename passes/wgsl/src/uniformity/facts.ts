import { defineFact, Has, type Tree } from "@nanoshade/ir";
import { uniformityProblems } from "./uniformity.ts";

/** The analysis knows no labelled blocks, so it refuses nothing until they are gone. */
const isRefused = (tree: Tree, forBarrier: boolean): boolean =>
  !tree.functions.some(({ body }) => body.has & Has.Label) &&
  uniformityProblems(tree).some(({ severity, code }) => severity === "error" && (code === "uniformity") === forBarrier);

export const refusedBarrier = /* @__PURE__ */ defineFact({
  name: "refused-barrier",
  description: "a barrier that WGSL's uniformity analysis rejects",
  removedBy: "check-barriers",
  holds: (program) => program.language === "tree" && isRefused(program, true),
});

export const refusedCollective = /* @__PURE__ */ defineFact({
  name: "refused-collective",
  description: "a derivative or a subgroup operation that WGSL's uniformity analysis rejects",
  removedBy: "waive-uniformity",
  holds: (program) => program.language === "tree" && isRefused(program, false),
});
