import type { NodeTest } from "../facts/fact.ts";
import { EVERY_NODE, ownFeatures } from "./features.ts";
import type { Expression, Index, MemberOf, Node, View } from "./node.ts";

/** Calls `visit` for every node, operands first. */
export function walk(node: Node, visit: (node: Node) => void): void {
  for (let i = 0; i < node.args.length; i++) walk(node.args[i], visit);
  visit(node);
}

/**
 * Calls `visit`, operands first, for each node that itself has one of these `Has` bits, or that a fact about nodes
 * picks. It skips the rest quickly.
 */
export function walkWhere(node: Node, only: number | NodeTest, visit: (node: Node) => void): void {
  const within = typeof only === "number" ? only : only.within;
  if ((node.has & within) === 0 && within !== EVERY_NODE) return;
  for (let i = 0; i < node.args.length; i++) walkWhere(node.args[i], only, visit);
  if (typeof only === "number" ? ownFeatures(node) & only : only.node(node)) visit(node);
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
