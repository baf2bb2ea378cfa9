import type { BasicBlock, Exit, Graph, GraphFunction } from "@nanoshade/ir";
import { ModulePrinter, printModule } from "./module.ts";

const label = (block: number): string => `block${block}`;

function marks({ merge, continuing }: BasicBlock): string {
  if (merge === undefined) return "";
  return ` merge ${label(merge)}${continuing === undefined ? "" : ` continuing ${label(continuing)}`}`;
}

export class GraphPrinter extends ModulePrinter<GraphFunction> {
  protected attributesOf(): string {
    return "";
  }

  protected body({ blocks }: GraphFunction): void {
    const phiLines = blocks.map((block, position) => {
      this.lines.push(`${label(position)}:${marks(block)}`);
      const first = this.lines.length;
      for (const { symbol } of block.phis) this.line(`let ${this.declare(symbol)} = phi`);
      for (const instruction of block.instructions) this.line(this.simple(instruction));
      this.line(this.exit(block.exit));
      return first;
    });
    // A phi can name a value that is defined further on.
    blocks.forEach(({ phis }, position) => {
      phis.forEach(({ incoming }, i) => {
        const sources = incoming.map(({ from, value }) => `${label(from)}: ${this.expression(value)}`);
        this.lines[phiLines[position] + i] += `(${sources.join(", ")})`;
      });
    });
  }

  private exit({ kind, value, targets, selectors }: Exit): string {
    const destinations = targets.map((target, i) =>
      selectors ? `${i === 0 ? "default" : selectors[i - 1]}: ${label(target)}` : label(target),
    );
    return [kind, value && this.expression(value), value && targets.length > 0 && "->", destinations.join(", ")]
      .filter(Boolean)
      .join(" ");
  }
}

/** Prints Graph as a listing of blocks, with WGSL's declarations and expressions. It is for reading only. */
export function printGraph(graph: Graph): string {
  return printModule(graph, GraphPrinter).text;
}
