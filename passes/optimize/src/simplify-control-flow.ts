import {
  type BasicBlock,
  basicBlock,
  constructsOf,
  controlFlowOf,
  type GraphFunction,
  type Instruction,
  type Phi,
} from "@nanoshade/ir";
import { define, jumpTo, markedBlocks, sameItems, withContents, withoutMarks, withValue } from "./support/blocks.ts";
import { functionPass } from "./support/function-pass.ts";
import { pruned } from "./support/prune.ts";
import { isAtom } from "./support/values.ts";

/** Finishes an edit in which the edges that left some blocks now leave others. `heirs` maps the first to the second. */
function finished(fn: GraphFunction, blocks: readonly BasicBlock[], heirs: ReadonlyMap<number, number>): GraphFunction {
  if (sameItems(blocks, fn.blocks)) return fn;
  const inherited = ({ symbol, incoming }: Phi): Phi => ({
    symbol,
    incoming: incoming.map(({ from, value }) => ({ from: heirs.get(from) ?? from, value })),
  });
  return pruned(
    fn,
    blocks.map((block) => (block.phis.length === 0 ? block : { ...block, phis: block.phis.map(inherited) })),
  );
}

/** Whether nothing leads to a construct's merge block but the end of its code, so that it could do without one. */
function hasPlainEnd(fn: GraphFunction, header: number): boolean {
  const { predecessors, isReached } = controlFlowOf(fn);
  const ends = predecessors[fn.blocks[header].merge as number].filter((from) => isReached[from]);
  const isPlain = (from: number): boolean =>
    from === header || (fn.blocks[from].exit.kind === "jump" && constructsOf(fn).enclosing[from] === header);
  return ends.length <= 1 && ends.every(isPlain);
}

/** A switch with one case, or a loop that never repeats, may need no marks. */
function dissolveConstructs(fn: GraphFunction): GraphFunction {
  const blocks = fn.blocks.map((block, header) => {
    const { merge, continuing, exit } = block;
    if (merge === undefined || exit.targets.some((target) => target !== exit.targets[0])) return block;
    const repeats = continuing !== undefined && controlFlowOf(fn).isReached[continuing];
    if (repeats || (exit.value && !isAtom(exit.value)) || !hasPlainEnd(fn, header)) return block;
    const onward = exit.targets.length === 0 ? exit : jumpTo(exit.targets[0]);
    return withoutMarks(withContents(block, block.instructions, onward));
  });
  return finished(fn, blocks, new Map());
}

/** A branch goes straight to where an empty arm would. One that only leaves or continues is then no construct. */
function skipEmptyArms(fn: GraphFunction): GraphFunction {
  const isMarked = markedBlocks(fn.blocks);
  const heirs = new Map<number, number>();
  const blocks = fn.blocks.map((block, header) => {
    const { merge, continuing, exit } = block;
    if (exit.kind !== "branch" || merge === undefined || continuing !== undefined) return block;
    const { predecessors } = controlFlowOf(fn);
    for (const side of [1, 0]) {
      const arm = exit.targets[side];
      const other = exit.targets[1 - side];
      const { phis, instructions, exit: onward } = fn.blocks[arm];
      const isEmpty = phis.length + instructions.length === 0 && onward.kind === "jump";
      if (!isEmpty || isMarked[arm] || fn.blocks[arm].merge !== undefined || predecessors[arm].length > 1) continue;
      const [target] = onward.targets;
      const leaves = target !== merge && isMarked[target] && target > header && hasPlainEnd(fn, header);
      if (target === other || (target !== merge && !leaves)) continue;
      heirs.set(arm, header);
      const shorter = withContents(
        block,
        block.instructions,
        withValue(exit, exit.value, exit.targets.with(side, target)),
      );
      return leaves ? withoutMarks(shorter) : shorter;
    }
    return block;
  });
  return finished(fn, blocks, heirs);
}

/** A block that only one jump leads to joins the block that jumps, unless a mark names it. */
function joinBlocks(fn: GraphFunction): GraphFunction {
  const isMarked = markedBlocks(fn.blocks);
  const heirs = new Map<number, number>();
  const blocks = fn.blocks.map((first, start) => {
    if (first.exit.kind !== "jump" || heirs.has(start)) return first;
    let { merge, continuing, exit } = first as BasicBlock;
    let instructions: Instruction[] | undefined;
    while (exit.kind === "jump") {
      const position = exit.targets[0];
      const next = fn.blocks[position];
      if (isMarked[position] || position <= start || controlFlowOf(fn).predecessors[position].length > 1) break;
      // A block has room for one construct's marks, and the head of a loop must jump or branch.
      const canHeadLoop = next.merge === undefined && (next.exit.kind === "jump" || next.exit.kind === "branch");
      if (next.continuing !== undefined || (merge !== undefined && !canHeadLoop)) break;
      instructions ??= first.instructions.slice();
      for (const { symbol, incoming } of next.phis) instructions.push(define(symbol, incoming[0].value));
      for (const instruction of next.instructions) instructions.push(instruction);
      merge ??= next.merge;
      exit = next.exit;
      heirs.set(position, start);
    }
    return instructions ? basicBlock({ phis: first.phis, instructions, merge, continuing, exit }) : first;
  });
  return finished(fn, blocks, heirs);
}

/**
 * Removes the constructs and the blocks that decide nothing. Invocations meet again at least where they did, and marks
 * that SPIR-V accepted stay acceptable.
 *
 * Before: `block1: merge block3 / branch done -> block2, block3 / block2: jump exit / block3: jump block4 / block4: f()`
 * After:  `block1: branch done -> exit, block2 / block2: f()`
 */
export const simplifyControlFlow = functionPass(
  "simplify-control-flow",
  "Removes needless constructs, and joins blocks",
  (fn) => (fn.blocks.length === 1 ? fn : joinBlocks(skipEmptyArms(dissolveConstructs(fn)))),
);
