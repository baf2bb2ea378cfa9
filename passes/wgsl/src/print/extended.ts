import type { Annotatable, Tree } from "@nanoshade/ir";
import { type Printed, printModule } from "./module.ts";
import type { Style } from "./printer.ts";
import { TREE_BODIES } from "./tree.ts";

/** Prints the attributes that extend the language: all of them, or those among `only`. */
export function extendedStyle(only?: readonly object[]): Style {
  const attributes = ({ annotations }: Annotatable): string =>
    (annotations?.entries ?? [])
      .filter(({ annotation }) => annotation.spell && only?.includes(annotation) !== false)
      .map(({ annotation, value }) => `${annotation.spell?.(value)} `)
      .join("");
  return { attributes };
}

/** As `printTree`, in that style. */
export const printExtendedTree = (tree: Tree, only?: readonly object[]): Printed =>
  printModule(tree, TREE_BODIES, extendedStyle(only));
