import { pipeline, wgslToTree } from "nanoshade";
import { BuildError, editGraph, f32, i32, jumpTo, make, printGraph } from "nanoshade/ir";
import { hoistLocals, linearize, lowerShortCircuit, nameValues, promoteLocals } from "nanoshade/passes";
import { expect, test } from "vitest";

const toGraph = pipeline(wgslToTree, lowerShortCircuit, hoistLocals, linearize, nameValues, promoteLocals);
const graphOf = (source) => toGraph.run(source).output;

/** block0 branches to block1, and both lead to block2, which has a phi. */
const CHOICE = graphOf("fn f(c: bool, x: i32) -> i32 { var y = x; if c { y = x * 3; } return y; }");
const PHI = CHOICE.functions[0].blocks[2].phis[0].symbol;

test("gives back the same Graph if it was only looked at", () => {
  expect(editGraph(CHOICE, (editor) => [editor.canRemoveBlock(1), editor.incoming(2, PHI, 1)])).toBe(CHOICE);
});

test("blocks keep their numbers until the end, and phis and marks follow a split", () => {
  const edited = editGraph(CHOICE, (editor) => {
    const tail = editor.splitBlock(0);
    expect([tail, editor.splitEdge(tail, 2), editor.predecessors(2).toSorted()]).toEqual([3, 4, [1, 4]]);
  });
  expect(printGraph(edited)).toMatchInlineSnapshot(`
    "fn f(c: bool, x: i32) -> i32 {
    block0:
      jump block1
    block1: merge block4
      branch c -> block2, block3
    block2:
      let v = x * 3
      jump block4
    block3:
      jump block4
    block4:
      let y = phi(block2: v, block3: x)
      return y
    }
    "
  `);
});

test("a decided branch loses its mark, its dead arm and that arm's operands", () => {
  const edited = editGraph(CHOICE, (editor) => {
    editor.setExit(0, jumpTo(1));
    editor.mergeNext(0);
    editor.mergeNext(0);
  });
  expect(printGraph(edited)).toMatchInlineSnapshot(`
    "fn f(c: bool, x: i32) -> i32 {
    block0:
      let v = x * 3
      let y = v
      return y
    }
    "
  `);
});

test("the edge by which a loop's continuing part ends cannot be split while the loop is marked", () => {
  const graph = graphOf("fn f(c: bool) { loop { continuing { break if c; } } }");
  const { continuing, merge } = graph.functions[0].blocks[1];
  expect(() => editGraph(graph, (editor) => editor.splitEdge(continuing, merge))).toThrow("continuing part ends there");
  const edited = editGraph(graph, (editor) => {
    editor.mark(1);
    editor.splitEdge(continuing, merge);
  });
  expect(edited.functions[0].blocks.length).toBe(graph.functions[0].blocks.length + 1);
});

test.each([
  ["there is no block 9", (editor) => editor.splitBlock(9)],
  ["a block must be given by its number", (editor) => editor.splitBlock(editor.block(1))],
  [
    "the value of an exit must be an expression",
    (editor) => editor.setExit(0, { ...editor.block(0).exit, value: true }),
  ],
  ["block 1 has 1 instructions, so it has none from 2", (editor) => editor.splitBlock(1, 2)],
  ["block 2 does not lead to block 1", (editor) => editor.splitEdge(2, 1)],
  ["nothing may jump to block 0", (editor) => editor.setExit(1, jumpTo(0))],
  ["block 1 must jump to a block that nothing else leads to", (editor) => editor.mergeNext(1)],
  ["it is jumped to, and does more than jump on", (editor) => editor.removeBlock(1)],
  ["tells apart two values of a phi", (editor) => [editor.take(1), editor.removeBlock(1)]],
  ["block 3 has been removed", (editor) => [editor.removeBlock(editor.addBlock()), editor.block(3)]],
  ["phi 'y' has no value for the edge from block 3", (editor) => editor.redirect(0, 2, editor.addBlock(jumpTo(2)))],
  ["a value of phi 'y' must be i32, but is f32", (editor) => editor.setIncoming(2, PHI, 0, make.zero(f32))],
  ["3 has no type here", (editor) => editor.replaceUses(PHI, 3)],
  ["needs a symbol", (editor) => editor.replaceUses(make.use(PHI), make.zero(i32))],
  ["block 1 has no phi 'y'", (editor) => editor.removePhi(1, PHI)],
  ["'y' is used where it is not in scope", (editor) => editor.removePhi(2, PHI)],
  ["is used where it is not in scope", (editor) => editor.insert(2, editor.take(1))],
])("says: %s", (message, misuse) => {
  expect(() => editGraph(CHOICE, misuse)).toThrow(BuildError);
  expect(() => editGraph(CHOICE, misuse)).toThrow(message);
});
