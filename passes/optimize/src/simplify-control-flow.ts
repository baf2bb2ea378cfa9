import { constructsOf, controlFlowOf, GraphEditor, type GraphFunction, jumpTo } from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { isAtom } from "./support/values.ts";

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
  const editor = new GraphEditor(fn);
  fn.blocks.forEach(({ merge, continuing, exit }, header) => {
    if (merge === undefined || exit.targets.some((target) => target !== exit.targets[0])) return;
    const repeats = continuing !== undefined && controlFlowOf(fn).isReached[continuing];
    if (repeats || (exit.value && !isAtom(exit.value)) || !hasPlainEnd(fn, header)) return;
    editor.mark(header);
    if (exit.targets.length > 0) editor.setExit(header, jumpTo(exit.targets[0]));
  });
  return editor.finish();
}

/** A branch goes straight to where an empty arm would. One that only leaves or continues is then no construct. */
function skipEmptyArms(fn: GraphFunction): GraphFunction {
  const editor = new GraphEditor(fn);
  const needless: number[] = [];
  fn.blocks.forEach(({ merge, continuing, exit }, header) => {
    if (exit.kind !== "branch" || merge === undefined || continuing !== undefined) return;
    for (const side of [1, 0]) {
      const arm = exit.targets[side];
      const { phis, instructions, exit: onward } = fn.blocks[arm];
      const isEmpty = phis.length + instructions.length === 0 && onward.kind === "jump";
      if (!isEmpty || editor.isMarked(arm) || fn.blocks[arm].merge !== undefined) continue;
      if (controlFlowOf(fn).predecessors[arm].length > 1) continue;
      const [target] = onward.targets;
      const leaves = target !== merge && editor.isMarked(target) && target > header && hasPlainEnd(fn, header);
      if (target === exit.targets[1 - side] || (target !== merge && !leaves)) continue;
      editor.redirect(header, arm, target);
      if (leaves) needless.push(header);
      return;
    }
  });
  for (const header of needless) editor.mark(header);
  return editor.finish();
}

/** A block that only one jump leads to joins the block that jumps, unless a mark names it. */
function joinBlocks(fn: GraphFunction): GraphFunction {
  const editor = new GraphEditor(fn);
  for (let block = 0; block < fn.blocks.length; block++) {
    while (editor.has(block) && editor.canMergeNext(block)) editor.mergeNext(block);
  }
  return editor.finish();
}

/**
 * Removes the constructs and the blocks that decide nothing. Invocations meet again at least where they did, and marks
 * that were well structured stay so.
 *
 * Before: `block1: merge block3 / branch done -> block2, block3 / block2: jump exit / block3: jump block4 / block4: f()`
 * After:  `block1: branch done -> exit, block2 / block2: f()`
 */
export const simplifyControlFlow = functionPass(
  "simplify-control-flow",
  "Removes needless constructs, and joins blocks",
  (fn) => (fn.blocks.length === 1 ? fn : joinBlocks(skipEmptyArms(dissolveConstructs(fn)))),
);
