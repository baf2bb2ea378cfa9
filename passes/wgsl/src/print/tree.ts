import type { Tree, TreeFunction } from "@nanoshade/ir";
import { type Bodies, type Printed, printModule } from "./module.ts";
import { filterAttributes, printStatements } from "./statements.ts";

export const TREE_BODIES: Bodies<TreeFunction> = {
  print: (p, { body }) => printStatements(p, body.args),
  attributesOf: ({ body }) => filterAttributes(body),
};

/** Prints Tree as WGSL. What WGSL lacks, such as the input and output spaces, is printed in the same style. */
export function printTree(tree: Tree): Printed {
  return printModule(tree, TREE_BODIES);
}
