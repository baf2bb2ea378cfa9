import type { Tree, TreeFunction } from "@nanoshade/ir";
import { ModulePrinter, type Printed, printModule } from "./module.ts";
import { filterAttributes } from "./statements.ts";

export class TreePrinter extends ModulePrinter<TreeFunction> {
  protected body(fn: TreeFunction): void {
    this.statements(fn.body);
  }

  protected attributesOf(fn: TreeFunction): string {
    return filterAttributes(fn.body);
  }
}

/** Prints Tree as WGSL. What WGSL lacks, such as the input and output spaces, is printed in the same style. */
export function printTree(tree: Tree): Printed {
  return printModule(tree, TreePrinter);
}
