import { definePass, pipeline } from "nanoshade";
import { Builder, canRunEarly, editGraph, type GraphEditor, graphLanguage, jumpTo, uniformityOf } from "nanoshade/ir";
import { nameValues, promoteLocals, simplifyControlFlow } from "nanoshade/passes";

const MOST_OPERATIONS = 8;

/** Whether a block of an `if` is all of one side, and could as well be run by those who take the other. */
function isShortArm(editor: GraphEditor, arm: number, merge: number): boolean {
  const { phis, instructions, exit } = editor.block(arm);
  const isPlain = phis.length === 0 && exit.kind === "jump" && exit.targets[0] === merge && !editor.isMarked(arm);
  const isHarmless = instructions.every((each) => each.kind === "let" && canRunEarly(each.args[0]));
  return isPlain && isHarmless && instructions.length <= MOST_OPERATIONS && editor.predecessors(arm).length === 1;
}

/**
 * If-conversion. A subgroup whose invocations disagree at a branch runs both of its sides anyway, so a short one is
 * better off as selects. Where they agree, the branch skips work, and stays.
 *
 * Before: `block0: branch id < 4 -> block1, block2 / block1: let d = x * 3 / jump block2 / block2: let y = phi(x, d)`
 * After:  `block0: let d = x * 3 / jump block1 / block1: let y = select(x, d, id < 4)`
 */
export const convertIfs = definePass({
  name: "convert-ifs",
  summary: "Replaces a short branch that is not uniform by selects",
  from: graphLanguage,
  run: (graph) =>
    editGraph(graph, (editor, fn) => {
      for (const [head, { merge, continuing, exit }] of fn.blocks.entries()) {
        if (exit.kind !== "branch" || !exit.value || merge === undefined || continuing !== undefined) continue;
        if (uniformityOf(graph).isUniform(exit.value, "subgroup")) continue;

        const arms = exit.targets.filter((target) => target !== merge);
        const { phis } = editor.block(merge);
        const canSelect = phis.every(({ symbol: { type } }) => type.kind === "scalar" || type.kind === "vector");
        const hasTwoWaysIn = editor.predecessors(merge).length === 2 && exit.targets[0] !== exit.targets[1];
        if (!canSelect || !hasTwoWaysIn || !arms.every((arm) => isShortArm(editor, arm, merge))) continue;

        const condition = editor.define(head, exit.value);
        for (const arm of arms) editor.insert(head, editor.take(arm));
        for (const { symbol } of phis) {
          const [yes, no] = exit.targets.map((side) => editor.incoming(merge, symbol, side === merge ? head : side));
          editor.replacePhi(merge, symbol, new Builder().op("select", no, yes, condition));
        }
        editor.setExit(head, jumpTo(merge));
      }
    }),
});

/** Variables must be phis first. */
export default pipeline(nameValues, promoteLocals, convertIfs, simplifyControlFlow);
