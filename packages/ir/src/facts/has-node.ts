import type { GraphFunction } from "../graph/graph.ts";
import type { TreeFunction } from "../module.ts";
import { EVERY_NODE } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import type { Program } from "./fact.ts";

type Test = (node: Node) => boolean;

/** Whether a node, or one below it, passes a test. Code without any of the `within` bits is skipped. */
export function someNode(node: Node, within: number, test: Test): boolean {
  if ((node.has & within) === 0 && within !== EVERY_NODE) return false;
  return someOf(node.args, within, test) || test(node);
}

function someOf(nodes: readonly Node[], within: number, test: Test): boolean {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if ((node.has & within) === 0 && within !== EVERY_NODE) continue;
    if (someOf(node.args, within, test) || test(node)) return true;
  }
  return false;
}

function isInBlocks({ blocks }: GraphFunction, within: number, test: Test): boolean {
  for (let i = 0; i < blocks.length; i++) {
    const { has, instructions, exit } = blocks[i];
    if ((has & within) === 0 && within !== EVERY_NODE) continue;
    if (someOf(instructions, within, test) || (exit.value && someNode(exit.value, within, test))) return true;
  }
  return false;
}

/** Whether a node of some function passes a test. Code without any of the `within` bits is skipped. */
export function hasNode({ functions }: Program, within: number, test: Test): boolean {
  for (let i = 0; i < functions.length; i++) {
    const fn = functions[i];
    if ("body" in fn ? someNode(fn.body, within, test) : isInBlocks(fn, within, test)) return true;
  }
  return false;
}

/** The `Has` bits of everything in a function's body. */
export function featuresOf(fn: TreeFunction | GraphFunction): number {
  if ("body" in fn) return fn.body.has;
  let features = 0;
  for (let i = 0; i < fn.blocks.length; i++) features |= fn.blocks[i].has;
  return features;
}

export const rootsOf = ({ blocks }: GraphFunction): Node[] =>
  blocks.flatMap(({ instructions, exit }): readonly Node[] =>
    exit.value ? [...instructions, exit.value] : instructions,
  );
