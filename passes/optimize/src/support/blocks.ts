/** Changed copies of blocks and functions. Each gives the original back if nothing differs. */
import {
  type BasicBlock,
  basicBlock,
  type Exit,
  type Expression,
  type GraphFunction,
  graphFunctionOf,
  type Instruction,
  type Let,
  make,
  type Sym,
} from "@nanoshade/ir";

export function sameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function withContents(
  block: BasicBlock,
  instructions: readonly Instruction[],
  exit = block.exit,
  phis = block.phis,
): BasicBlock {
  if (exit === block.exit && sameItems(instructions, block.instructions) && sameItems(phis, block.phis)) return block;
  return basicBlock({ phis, instructions, merge: block.merge, continuing: block.continuing, exit });
}

export function withoutMarks({ phis, instructions, exit, has }: BasicBlock): BasicBlock {
  return { phis, instructions, merge: undefined, continuing: undefined, exit, has };
}

export function withBlocks(fn: GraphFunction, blocks: readonly BasicBlock[], locals = fn.locals): GraphFunction {
  if (sameItems(blocks, fn.blocks) && sameItems(locals, fn.locals)) return fn;
  return graphFunctionOf(fn, blocks, locals);
}

export const jumpTo = (target: number): Exit => ({
  kind: "jump",
  value: undefined,
  targets: [target],
  selectors: undefined,
});

export function withValue(exit: Exit, value: Expression | undefined, targets = exit.targets): Exit {
  if (value === exit.value && targets === exit.targets) return exit;
  return { kind: exit.kind, value, targets, selectors: exit.selectors };
}

export const define = (symbol: Sym, value: Expression): Let => make.statement("let", symbol, [value], value.span);

/** For each block, whether the mark of some other names it. */
export function markedBlocks(blocks: readonly BasicBlock[]): boolean[] {
  const isMarked = blocks.map(() => false);
  for (const { merge, continuing } of blocks) {
    if (merge !== undefined) isMarked[merge] = true;
    if (continuing !== undefined) isMarked[continuing] = true;
  }
  return isMarked;
}
