import { Has, type Node, type Sym } from "@nanoshade/ir";

/** Whether a node uses a function's variable or a `let`. */
export function mentions(node: Node, symbol: Sym): boolean {
  if (!(node.has & Has.Local)) return false;
  if (node.kind === "variable" || node.kind === "value") return node.op === symbol;
  for (let i = 0; i < node.args.length; i++) if (mentions(node.args[i], symbol)) return true;
  return false;
}

/** The function's own variable that a statement stores to as a whole. */
export function assignedBy(statement: Node | undefined): Sym | undefined {
  const pointer = statement?.kind === "store" ? statement.args[0] : undefined;
  return pointer?.kind === "variable" && pointer.op.kind !== "global" ? pointer.op : undefined;
}
