import {
  canRunEarly,
  dominatorsOf,
  forEachOperand,
  type GraphFunction,
  type Instruction,
  type Let,
  loopsOf,
  type Sym,
  withBlocks,
  withContents,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";

function hoist(fn: GraphFunction): GraphFunction {
  const { all, around } = loopsOf(fn);
  if (all.length === 0) return fn;
  const dominators = dominatorsOf(fn);
  const definedIn = new Map<Sym, number>();

  /** The block before the loop, if this one runs on each trip. What only some trips compute is cheaper where it is. */
  const wayOut = fn.blocks.map((_, block) => {
    const loop = around[block];
    return loop?.latches.every((latch) => dominators.dominates(block, latch)) ? loop.preheader : undefined;
  });

  const homeOf = ({ args: [value] }: Let, start: number): number => {
    // The operands' definitions all dominate the use, so the last is dominated by the rest.
    let latest = 0;
    forEachOperand(value, (symbol) => {
      latest = Math.max(latest, definedIn.get(symbol) ?? 0);
    });
    let home = start;
    for (let next = wayOut[home]; next !== undefined && dominators.dominates(latest, next); next = wayOut[home]) {
      home = next;
    }
    return home === start || canRunEarly(value) ? home : start;
  };

  const contents = fn.blocks.map((): Instruction[] => []);
  fn.blocks.forEach(({ phis, instructions }, block) => {
    for (const { symbol } of phis) definedIn.set(symbol, block);
    for (const instruction of instructions) {
      const home = instruction.kind === "let" && wayOut[block] !== undefined ? homeOf(instruction, block) : block;
      if (instruction.kind === "let") definedIn.set(instruction.op, home);
      contents[home].push(instruction);
    }
  });
  return withBlocks(
    fn,
    fn.blocks.map((block, position) => withContents(block, contents[position])),
  );
}

/**
 * Computes before a loop what would be the same on each trip. The loop may make no trip at all, so only what is
 * harmless moves: never a derivative, a subgroup operation, a read of memory that can change, or an unguarded operation.
 *
 * Before: `loop { let step = size * 0.5; x += step; … }`
 * After:  `let step = size * 0.5; loop { x += step; … }`
 */
export const hoistInvariants = functionPass("hoist-invariants", "Moves what does not change out of loops", hoist);
