import type { BasicBlock, Exit, Expression, GraphFunction } from "@nanoshade/ir";
import { Code } from "../machine/code.ts";
import { type Copy, Edges, structuredOrder } from "../operations/blocks.ts";
import { EntryPointCompiler } from "./entry-point.ts";

export class GraphCompiler extends EntryPointCompiler<GraphFunction> {
  protected body({ blocks }: GraphFunction): void {
    const incoming = blocks.map((block) => this.phisOf(block));
    const copiesFor = (from: number, to: number): Copy[] =>
      (incoming[to]?.get(from) ?? []).map(({ at, value }) => ({
        to: at,
        from: this.value(value),
        count: this.layoutOf(value.type).scalars,
      }));
    const edges = new Edges(this.asm, blocks.length, copiesFor);
    const shapes = blocks.map(({ exit: { targets }, merge, continuing }) => ({ targets, merge, continuing }));
    for (const position of structuredOrder(shapes)) {
      const { instructions, exit } = blocks[position];
      edges.enter(position);
      for (const instruction of instructions) this.instruction(instruction);
      this.exit(exit, edges);
    }
  }

  /** Gives the phis of a block their registers, and lists what they take from each block that jumps to it. */
  private phisOf({ phis }: BasicBlock): Map<number, { at: number; value: Expression }[]> | undefined {
    if (phis.length === 0) return undefined;
    const byEdge = new Map<number, { at: number; value: Expression }[]>();
    for (const { symbol, incoming } of phis) {
      const at = this.asm.allocate(this.layoutOf(symbol.type).scalars);
      this.values.set(symbol, at);
      for (const { from, value } of incoming) {
        if (!byEdge.has(from)) byEdge.set(from, []);
        byEdge.get(from)?.push({ at, value });
      }
    }
    return byEdge;
  }

  private exit({ kind, value, targets, selectors = [] }: Exit, edges: Edges): void {
    switch (kind) {
      case "jump":
        edges.jump(targets[0]);
        break;
      case "branch":
        edges.branch(this.condition(value as Expression), targets);
        break;
      case "switch":
        edges.switch(this.condition(value as Expression), selectors, targets);
        break;
      case "return":
        this.return(value);
        break;
      case "kill":
      case "terminate":
        this.asm.emit(Code.Discard, 0, 1);
        break;
      case "unreachable":
        this.asm.trap("a block that is marked unreachable was reached");
    }
  }
}
