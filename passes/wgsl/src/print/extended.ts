import type { Annotatable, Tree } from "@nanoshade/ir";
import { type Printed, printModule } from "./module.ts";
import { TREE_BODIES } from "./tree.ts";

/** As `printTree`, with the attributes that extend the language: all of them, or those among `only`. */
export function printExtendedTree(tree: Tree, only?: readonly object[]): Printed {
  const attributes = ({ annotations }: Annotatable): string =>
    (annotations?.entries ?? [])
      .filter(({ annotation }) => annotation.spell && only?.includes(annotation) !== false)
      .map(({ annotation, value }) => `${annotation.spell?.(value)} `)
      .join("");
  return printModule(tree, TREE_BODIES, { attributes });
}
