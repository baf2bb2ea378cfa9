import type { GraphFunction } from "../graph/graph.ts";
import type { Sym } from "../symbol.ts";
import { type DataflowSolution, solveDataflow } from "./dataflow.ts";
import { analysisOfBlocks } from "./of-blocks.ts";
import { forEachOperand } from "./uses.ts";

type Values = ReadonlySet<Sym>;

const isValue = ({ kind }: Sym): boolean => kind === "let" || kind === "parameter";

/**
 * The lets, phis and parameters that are still needed at the start and the end of each block. A phi needs its operand
 * at the end of the block that it comes from, and is not itself live at the start of its own.
 */
export const livenessOf = /* @__PURE__ */ analysisOfBlocks((fn: GraphFunction): DataflowSolution<Values> => {
  const { blocks } = fn;
  const none: Values = new Set();
  return solveDataflow<Values>(fn, {
    direction: "backward",
    boundary: none,
    initial: none,
    join: (a, b) => (a.size === 0 ? b : new Set([...a, ...b])),
    // The sets only grow.
    equal: (a, b) => a.size === b.size,
    alongEdge(live, from, to) {
      const operands = blocks[to].phis.map(({ incoming }) => incoming.find((each) => each.from === from)?.value);
      const needed = operands.flatMap((value) => (value?.kind === "value" && isValue(value.op) ? [value.op] : []));
      return needed.length === 0 ? live : new Set([...live, ...needed]);
    },
    transfer(atEnd, block) {
      const { phis, instructions, exit } = blocks[block];
      const live = new Set(atEnd);
      const need = (symbol: Sym): void => void (isValue(symbol) && live.add(symbol));
      if (exit.value) forEachOperand(exit.value, need);
      for (const instruction of instructions.toReversed()) {
        if (instruction.kind === "let") live.delete(instruction.op);
        forEachOperand(instruction, need);
      }
      for (const { symbol } of phis) live.delete(symbol);
      return live;
    },
  });
});
