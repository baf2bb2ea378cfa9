import type { Language } from "@nanoshade/pipeline";
import { FACTS } from "../facts/index.ts";
import { ModulePrinter, printModule } from "../print/module.ts";
import { Has } from "../tree/features.ts";
import { ensure } from "../verify/expression.ts";
import { verifyTree } from "../verify/tree.ts";
import type { Flat, FlatFunction } from "./flat.ts";
import { nestItems } from "./nest.ts";

class FlatPrinter extends ModulePrinter<FlatFunction> {
  protected attributesOf(): string {
    return "";
  }

  protected body({ items }: FlatFunction): void {
    for (const item of items) {
      if (item.kind === "block") {
        this.line("block");
        for (const instruction of item.instructions) this.line(`  ${this.simple(instruction)}`);
        continue;
      }
      const operand = "condition" in item ? item.condition : "value" in item ? item.value : undefined;
      const joint = item.kind === "break" || item.kind === "repeat" ? " if " : " ";
      this.line(operand ? item.kind + joint + this.expression(operand) : item.kind);
    }
  }
}

/** Prints Flat with an item to a line, and WGSL's declarations and expressions. It is for reading only. */
export function printFlat(flat: Flat): string {
  return printModule(flat, FlatPrinter).text;
}

function verifyFlat(flat: Flat): void {
  const tree = nestItems(flat);
  for (const { name, body } of tree.functions) {
    const treeOnly = Has.ShortCircuit | Has.VariableDeclaration | Has.Label;
    ensure(!(body.has & treeOnly), `'${name}' has an operation that only Tree has`);
  }
  verifyTree(tree);
}

/** The language of what `flatten` gives. */
export const flatLanguage: Language<Flat> = {
  name: "Flat",
  facts: Object.fromEntries(
    Object.entries(FACTS).map(([name, fact]) => [
      name,
      { ...fact, holds: (flat: Flat) => fact.holds(nestItems(flat)) },
    ]),
  ),
  print: printFlat,
  verify: verifyFlat,
  source: (flat) => flat.source,
};
