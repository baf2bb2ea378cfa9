/** Random edits to a Graph that keep its meaning, and its marks fit for SPIR-V. */
import { bool, branchTo, editGraph, type Graph, type GraphEditor, jumpTo, make } from "nanoshade/ir";
import { Random } from "../../packages/testing/src/index.ts";

const isData = ({ kind }: { kind: string }): boolean => kind === "scalar" || kind === "vector";

/** Each says whether it did anything. */
const EDITS: Record<string, (editor: GraphEditor, block: number, random: Random) => boolean> = {
  splitBlock(editor, block, random) {
    editor.splitBlock(block, random.between(0, editor.block(block).instructions.length));
    return true;
  },
  splitEdge(editor, block, random) {
    const target = random.pick(editor.block(block).exit.targets);
    return target !== undefined && editor.canSplitEdge(block, target) && editor.splitEdge(block, target) > 0;
  },
  mergeNext(editor, block) {
    if (!editor.canMergeNext(block)) return false;
    editor.mergeNext(block);
    return true;
  },
  removeBlock(editor, block) {
    if (editor.predecessors(block).length === 0 || !editor.canRemoveBlock(block)) return false;
    editor.removeBlock(block);
    return true;
  },
  hoist(editor, block) {
    if (!editor.canMergeNext(block)) return false;
    const [next] = editor.block(block).exit.targets;
    const { phis, instructions } = editor.block(next);
    if (phis.length > 0 || instructions.length === 0) return false;
    editor.insert(block, editor.take(next, 0, 1));
    return true;
  },
  copyValue(editor, block, random) {
    const { instructions } = editor.block(block);
    const position = random.below(instructions.length);
    const chosen = instructions[position];
    if (chosen?.kind !== "let" || !isData(chosen.op.type)) return false;
    editor.replaceUses(chosen.op, editor.define(block, make.use(chosen.op), position + 1));
    return true;
  },
  copyPhi(editor, block, random) {
    const { symbol } = random.pick(editor.block(block).phis) ?? {};
    if (!symbol) return false;
    const copy = editor.addPhi(block, symbol.type, (from) => editor.incoming(block, symbol, from));
    editor.replacePhi(block, symbol, copy);
    return true;
  },
  addChoice(editor, block, random) {
    const tail = editor.splitBlock(editor.splitBlock(block), 0);
    const [head] = editor.predecessors(tail);
    const arms = [editor.addBlock(jumpTo(tail)), editor.addBlock(jumpTo(tail))];
    editor.setExit(head, branchTo(make.constant(bool, random.below(2)), arms[0], arms[1]));
    editor.mark(head, tail);
    return true;
  },
  detour(editor, block) {
    const { exit } = editor.block(block);
    if (exit.kind !== "jump" || editor.block(block).continuing === block) return false;
    const [target] = exit.targets;
    const { phis } = editor.block(target);
    const values = phis.map(({ symbol }) => editor.incoming(target, symbol, block));
    const middle = editor.addBlock(jumpTo(target));
    editor.redirect(block, target, middle);
    for (const [i, { symbol }] of phis.entries()) editor.setIncoming(target, symbol, middle, values[i]);
    return true;
  },
};

/** `made` collects the names of the edits that did something. */
export function editAtRandom(graph: Graph, made = new Set<string>()): Graph {
  return editGraph(graph, (editor, { blocks }) => {
    const random = new Random(blocks.reduce((sum, { instructions }) => sum * 3 + instructions.length + 1, 0) % 2 ** 31);
    for (let i = 0; i < 4 * Math.min(blocks.length, 40); i++) {
      const [name, edit] = random.pick(Object.entries(EDITS));
      if (edit(editor, random.pick(editor.blocks), random)) made.add(name);
    }
  });
}
