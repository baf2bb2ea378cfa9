import { definePass, moduleWith, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import type { TargetOption } from "../grammar/target.ts";
import { rulesInDoubt, withRulesOff } from "../rules/relax-uniformity.ts";
import { refusedCollective } from "../uniformity/facts.ts";
import { failsUniformity } from "../uniformity/uniformity.ts";

/**
 * The shader has passed WGSL's analysis in the shape that its author gave it. If no repair has shown that again for a
 * derivative or a subgroup operation, a directive says so. Nothing can say it for a barrier.
 *
 * Before: `if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 * After:  `diagnostic(off, derivative_uniformity); … if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 */
export const waiveUniformity = definePass({
  name: "waive-uniformity",
  summary: "Turns off WGSL's uniformity rules for derivatives and subgroups if the module would fail them",
  requires: ["labelled-exit"],
  removes: [refusedCollective],
  run(tree: Tree, { options }: Context<TargetOption>) {
    if (!failsUniformity(tree, options)) return tree;
    const rules = rulesInDoubt(tree);
    const filters = tree.filters.filter(({ rule }) => !rules.includes(rule));
    return withRulesOff(moduleWith(tree, { filters }), rules);
  },
});
