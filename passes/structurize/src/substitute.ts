import { type Expression, Has, type Node, type Sym, withArgs } from "@nanoshade/ir";

/** Replaces the uses of some `let`s or phis. */
export function substitute<N extends Node>(node: N, replacements: ReadonlyMap<Sym, Expression>): N {
  if (!(node.has & Has.Local)) return node;
  if (node.kind === "value") return (replacements.get(node.op) as N | undefined) ?? node;
  let args: Node[] | undefined;
  for (let i = 0; i < node.args.length; i++) {
    const arg = substitute(node.args[i], replacements);
    if (arg === node.args[i]) continue;
    args ??= node.args.slice();
    args[i] = arg;
  }
  return args ? withArgs(node, args) : node;
}
