import { type DiagnosticFilter, definePass, Has, type Node } from "@nanoshade/ir";

const LENIENT_FIRST: readonly DiagnosticFilter["severity"][] = ["off", "info", "warning", "error"];

/**
 * Graph has no place for a `@diagnostic` attribute, so each rule gets, for the whole module, the most lenient severity
 * that it had anywhere. The shader has been checked under its own attributes already.
 *
 * Before: `@diagnostic(off, derivative_uniformity) fn f() { … }`
 * After:  `diagnostic(off, derivative_uniformity); @diagnostic(off, derivative_uniformity) fn f() { … }`
 */
export const widenFilters = definePass({
  name: "widen-filters",
  summary: "Extends to the whole module the diagnostic filters that relax a rule",
  run(tree) {
    const filters = new Map(tree.filters.map((filter) => [filter.rule, filter]));
    let changed = false;
    const search = (node: Node): void => {
      if (!(node.has & Has.Collective)) return;
      for (const filter of (node.kind === "block" && node.op) || []) {
        const current = filters.get(filter.rule)?.severity ?? "error";
        if (LENIENT_FIRST.indexOf(filter.severity) >= LENIENT_FIRST.indexOf(current)) continue;
        filters.set(filter.rule, filter);
        changed = true;
      }
      for (const arg of node.args) search(arg);
    };
    for (const { body } of tree.functions) search(body);
    return changed ? { ...tree, filters: [...filters.values()] } : tree;
  },
});
