import type { GraphFunction } from "../graph/graph.ts";
import type { Node } from "../tree/node.ts";
import type { Program } from "./fact.ts";

function someNode(node: Node, features: number, test: (node: Node) => boolean): boolean {
  if ((node.has & features) === 0) return false;
  for (let i = 0; i < node.args.length; i++) if (someNode(node.args[i], features, test)) return true;
  return test(node);
}

/** Whether a node of some function passes a test. Only those with one of `features` are tried. */
export function hasNode({ functions }: Program, features: number, test: (node: Node) => boolean): boolean {
  return functions.some((fn) =>
    "body" in fn ? someNode(fn.body, features, test) : rootsOf(fn).some((root) => someNode(root, features, test)),
  );
}

export const rootsOf = ({ blocks }: GraphFunction): Node[] =>
  blocks.flatMap(({ instructions, exit }): readonly Node[] =>
    exit.value ? [...instructions, exit.value] : instructions,
  );
