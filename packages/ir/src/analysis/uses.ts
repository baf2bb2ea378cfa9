import type { Exit, GraphFunction, Instruction, Phi } from "../graph/graph.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "../tree/features.ts";
import type { Let, Node } from "../tree/node.ts";
import { analysisOfBlocks } from "./of-blocks.ts";

/** Calls `visit` with each value and variable that a node names, as often as it does. Overrides are left out. */
export function forEachOperand(node: Node, visit: (symbol: Sym) => void): void {
  if (!(node.has & Has.Runtime)) return;
  if (node.kind === "value" || node.kind === "variable") visit(node.op);
  else for (let i = 0; i < node.args.length; i++) forEachOperand(node.args[i], visit);
}

/** The block that defines a value, and the `let` or the phi there that does. */
export interface Definition {
  readonly block: number;
  readonly by: Let | Phi;
}

/** Where each `let` and phi of a function is defined. */
export const definitionsOf = /* @__PURE__ */ analysisOfBlocks(
  ({ blocks }: GraphFunction): ReadonlyMap<Sym, Definition> => {
    const definitions = new Map<Sym, Definition>();
    blocks.forEach(({ phis, instructions }, block) => {
      for (const by of phis) definitions.set(by.symbol, { block, by });
      for (const by of instructions) if (by.kind === "let") definitions.set(by.op, { block, by });
    });
    return definitions;
  },
);

/** One place where a value or a variable is needed. */
export interface Use {
  /** For a phi, the block that the value comes from, at whose end it is needed. */
  readonly block: number;
  readonly by: Instruction | Phi | Exit;
}

/** The uses of each value and variable in a function. One that has none is not listed. */
export const usesOf = /* @__PURE__ */ analysisOfBlocks(
  ({ blocks }: GraphFunction): ReadonlyMap<Sym, readonly Use[]> => {
    const uses = new Map<Sym, Use[]>();
    const add = (node: Node, use: Use): void =>
      forEachOperand(node, (symbol) => {
        if (!uses.get(symbol)?.push(use)) uses.set(symbol, [use]);
      });
    blocks.forEach(({ phis, instructions, exit }, block) => {
      for (const by of phis) for (const { from, value } of by.incoming) add(value, { block: from, by });
      for (const by of instructions) add(by, { block, by });
      if (exit.value) add(exit.value, { block, by: exit });
    });
    return uses;
  },
);
