import { collectivesInDoubt, definePass, moduleWith } from "@nanoshade/ir";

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
  run(tree) {
    const rules = collectivesInDoubt(tree)
      .filter((kind) => kind !== "barrier")
      .map((kind) => `${kind}_uniformity`)
      .filter((rule) => !tree.filters.some((filter) => filter.rule === rule));
    if (rules.length === 0) return tree;
    return moduleWith(tree, {
      filters: [...tree.filters, ...rules.map((rule) => ({ severity: "off" as const, rule }))],
    });
  },
});
