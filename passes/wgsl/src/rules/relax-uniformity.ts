import { collectivesInDoubt, definePass, moduleWith, type Tree } from "@nanoshade/ir";

/** The diagnostic rules that some call might not pass. */
export const rulesInDoubt = (tree: Tree): string[] =>
  collectivesInDoubt(tree)
    .filter((kind) => kind !== "barrier")
    .map((kind) => `${kind}_uniformity`);

export function withRulesOff(tree: Tree, rules: readonly string[]): Tree {
  if (rules.length === 0) return tree;
  return moduleWith(tree, { filters: [...tree.filters, ...rules.map((rule) => ({ severity: "off" as const, rule }))] });
}

/**
 * Vulkan lets a shader sample, or use subgroups, wherever it likes. WGSL asks for proof that control flow is uniform
 * there, unless a directive waives it. The directive is added if any such call might not pass.
 *
 * Before: `if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 * After:  `diagnostic(off, derivative_uniformity); … if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 */
export const relaxUniformity = definePass({
  name: "relax-uniformity",
  summary: "Turns off WGSL's uniformity rules for derivatives and subgroups if those are used under a condition",
  run: (tree) =>
    withRulesOff(
      tree,
      rulesInDoubt(tree).filter((rule) => !tree.filters.some((filter) => filter.rule === rule)),
    ),
});
