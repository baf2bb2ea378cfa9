import { definePass, Has, moduleWith, type Node, type Sym } from "@nanoshade/ir";

const RULES = ["derivative_uniformity", "subgroup_uniformity"];

/** Sets of `RULES`, as bits: those that apply anywhere in some code, and those that apply under a condition. */
class Search {
  anywhere = 0;
  conditional = 0;
  private readonly callees: ReadonlyMap<Sym, Search>;

  constructor(callees: ReadonlyMap<Sym, Search>) {
    this.callees = callees;
  }

  visit(node: Node, isConditional: boolean): void {
    if (!(node.has & (Has.Collective | Has.Call))) return;
    const { kind, args } = node;
    let rules = 0;
    if (node.kind === "builtin")
      rules = node.op.row.collective === "derivative" ? 1 : node.op.row.collective === "subgroup" ? 2 : 0;
    else if (node.kind === "call") rules = this.callees.get(node.op)?.anywhere ?? 0;
    this.anywhere |= rules;
    if (isConditional) this.conditional |= rules;
    let hasBranched = isConditional || kind === "loop";
    for (let i = 0; i < args.length; i++) {
      this.visit(args[i], hasBranched);
      hasBranched ||= kind === "if" || kind === "switch" || kind === "logical" || (args[i].has & Has.Return) !== 0;
    }
  }
}

/**
 * Vulkan lets a shader sample, or use subgroups, wherever it likes. WGSL asks for proof that control flow is uniform
 * there, unless a directive waives it. The directive is added if any such call depends on a branch.
 *
 * Before: `if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 * After:  `diagnostic(off, derivative_uniformity); … if uv.x > 0.5 { color = textureSample(t, s, uv); }`
 */
export const relaxUniformity = definePass({
  name: "relax-uniformity",
  summary: "Turns off WGSL's uniformity rules for derivatives and subgroups if those are used under a condition",
  run(tree) {
    const searches = new Map<Sym, Search>();
    let needed = 0;
    for (const { symbol, body } of tree.functions) {
      const search = new Search(searches);
      search.visit(body, false);
      searches.set(symbol, search);
      needed |= search.conditional;
    }
    const rules = RULES.filter((rule, i) => needed & (1 << i) && !tree.filters.some((filter) => filter.rule === rule));
    if (rules.length === 0) return tree;
    return moduleWith(tree, {
      filters: [...tree.filters, ...rules.map((rule) => ({ severity: "off" as const, rule }))],
    });
  },
});
