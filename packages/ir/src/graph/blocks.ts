/** Changed copies of blocks and functions. Each gives the original back if nothing differs. */

import type { Sym } from "../symbol.ts";
import * as make from "../tree/make.ts";
import type { Expression, Let } from "../tree/node.ts";
import {
  type BasicBlock,
  basicBlock,
  type Exit,
  type GraphFunction,
  graphFunctionOf,
  type Instruction,
} from "./graph.ts";

/** Whether two lists hold the very same items. */
export function sameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The block with other contents, or the same object if nothing differs. */
export function withContents(
  block: BasicBlock,
  instructions: readonly Instruction[],
  exit = block.exit,
  phis = block.phis,
): BasicBlock {
  if (exit === block.exit && sameItems(instructions, block.instructions) && sameItems(phis, block.phis)) return block;
  return basicBlock({ phis, instructions, merge: block.merge, continuing: block.continuing, exit });
}

/** The function with other blocks, or the same object if nothing differs. */
export function withBlocks(fn: GraphFunction, blocks: readonly BasicBlock[], locals = fn.locals): GraphFunction {
  if (sameItems(blocks, fn.blocks) && sameItems(locals, fn.locals)) return fn;
  return graphFunctionOf(fn, blocks, locals);
}

/** The exit that always goes to one block. */
export const jumpTo = (target: number): Exit => ({
  kind: "jump",
  value: undefined,
  targets: [target],
  selectors: undefined,
});

/** The exit that goes to one of two blocks. */
export const branchTo = (condition: Expression, ifTrue: number, ifFalse: number): Exit => ({
  kind: "branch",
  value: condition,
  targets: [ifTrue, ifFalse],
  selectors: undefined,
});

export const UNREACHABLE: Exit = { kind: "unreachable", value: undefined, targets: make.NO_ARGS, selectors: undefined };

export const emptyBlock = (exit: Exit): BasicBlock =>
  basicBlock({ phis: make.NO_ARGS, instructions: make.NO_ARGS, merge: undefined, continuing: undefined, exit });

/** The exit with another operand or other targets, or the same object if nothing differs. */
export function withValue(exit: Exit, value: Expression | undefined, targets = exit.targets): Exit {
  if (value === exit.value && targets === exit.targets) return exit;
  return { kind: exit.kind, value, targets, selectors: exit.selectors };
}

/** The instruction that gives a symbol its value. */
export const define = (symbol: Sym, value: Expression): Let => make.statement("let", symbol, [value], value.span);
