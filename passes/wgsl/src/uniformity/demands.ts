import { type BuiltinCall, type DiagnosticFilter, Has, type Node, type Tree } from "@nanoshade/ir";
import type { Severity } from "@nanoshade/pipeline";

/** The invocations that must agree. `workgroup` also stands for a draw call. */
export type Scope = "workgroup" | "subgroup";

/** A call to a builtin that needs something to be uniform. */
export interface Demand {
  readonly call: BuiltinCall;
  readonly scope: Scope;
  readonly severity: Severity;
  /** The diagnostic rule that can relax it. Barriers have none. */
  readonly rule: string | undefined;
}

/** What a call needs under these filters, the nearest of which is last. */
export function demandOf(call: BuiltinCall, filters: readonly DiagnosticFilter[]): Demand | undefined {
  const { collective } = call.op.row;
  if (!collective) return undefined;
  const rule = collective === "barrier" ? undefined : `${collective}_uniformity`;
  const severity = filters.findLast((filter) => filter.rule === rule)?.severity ?? "error";
  const scope = collective === "subgroup" ? "subgroup" : "workgroup";
  return severity === "off" ? undefined : { call, scope, severity, rule };
}

/** The scopes in which anything in the module needs to be uniform. */
export function demandedScopes(tree: Tree): Set<Scope> {
  const scopes = new Set<Scope>();
  const search = (node: Node, outer: readonly DiagnosticFilter[]): void => {
    if (!(node.has & Has.Collective)) return;
    const filters = node.kind === "block" && node.op ? [...outer, ...node.op] : outer;
    const demand = node.kind === "builtin" && demandOf(node, filters);
    if (demand) scopes.add(demand.scope);
    for (const arg of node.args) search(arg, filters);
  };
  for (const { body } of tree.functions) search(body, tree.filters);
  return scopes;
}
