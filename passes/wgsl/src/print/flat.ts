import type { Flat, FlatFunction } from "@nanoshade/flatten";
import { ModulePrinter, printModule } from "./module.ts";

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
