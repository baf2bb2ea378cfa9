/**
 * WGSL judges uniformity by the shape of code. The optimizer keeps which invocations run together, but rebuilds that
 * shape. Each repair undoes one way in which the new shape can hide from WGSL what the author's showed.
 */

import {
  type Block,
  definePass,
  mapFunctions,
  mapShared,
  type Node,
  type Tree,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import type { Context, Pass } from "@nanoshade/pipeline";
import { holdsStatements, MAX_NESTING, nestingOf } from "@nanoshade/structurize";
import type { TargetOption } from "../grammar/target.ts";
import { failsUniformity } from "../uniformity/uniformity.ts";

/** Is given each statement that holds others, innermost first, with the one that holds it. */
type Change = (node: Node, holder: Node | undefined) => Node;

function bottomUp(node: Node, change: Change, holder?: Node): Node {
  if (!holdsStatements(node)) return node;
  const args = mapShared<Node>(node.args, (arg) => bottomUp(arg, change, node));
  return change(args === node.args ? node : withArgs(node, args), holder);
}

/**
 * Makes a pass that leaves alone any module that WGSL accepts. `change` must keep what a statement does, and must not
 * make anything depend on more than it did.
 */
export function repairPass(name: string, summary: string, change: Change): Pass<Tree, Tree, TargetOption> {
  return definePass({
    name,
    summary,
    requires: ["labelled-exit"],
    introduces: ["local-declaration"],
    run(tree: Tree, { options }: Context<TargetOption>) {
      if (!failsUniformity(tree, options)) return tree;
      return mapFunctions(tree, (fn) => {
        const body = bottomUp(fn.body, change) as Block;
        return nestingOf(body) > MAX_NESTING ? fn : withBody(fn, body);
      });
    },
  });
}
