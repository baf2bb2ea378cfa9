import { ownFeatures } from "./features.ts";
import type { Expression, Index, MemberOf, Node, View } from "./node.ts";

/** Calls `visit` for every node, operands first. */
export function walk(node: Node, visit: (node: Node) => void): void {
  for (let i = 0; i < node.args.length; i++) walk(node.args[i], visit);
  visit(node);
}

/** Calls `visit` for each node that itself has one of these `Has` bits, operands first. It skips the rest quickly. */
export function walkWhere(node: Node, features: number, visit: (node: Node) => void): void {
  if ((node.has & features) === 0) return;
  for (let i = 0; i < node.args.length; i++) walkWhere(node.args[i], features, visit);
  if (ownFeatures(node) & features) visit(node);
}

/** Whether a node gives a part, or a view, of its first operand. */
export function isAccess(node: Expression): node is MemberOf | Index | View {
  return node.kind === "member" || node.kind === "index" || node.kind === "view";
}

/** What a chain of accesses starts from. */
export function rootOf(access: Expression): Expression {
  let root = access;
  while (isAccess(root)) root = root.args[0];
  return root;
}
