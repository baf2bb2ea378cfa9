import {
  type BasicBlock,
  builtinNamed,
  canRunEarly,
  define,
  GraphEditor,
  type Instruction,
  jumpTo,
  node,
  type Phi,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { hasOnlyAtoms, isAtom } from "./support/values.ts";

/** About what a branch costs. No more operations than this are run on a path that did not need them. */
const MAX_OPERATIONS = 3;
const MAX_BLOCKS = 8;

/** Others, such as `pow`, cost more than any branch. */
const CHEAP_FUNCTIONS = new Set(["select", "min", "max", "abs", "all", "any"]);

function isCheap(instruction: Instruction): boolean {
  if (instruction.kind !== "let") return false;
  const [value] = instruction.args;
  if (value.type.kind !== "scalar" && value.type.kind !== "vector") return false;
  const isCostly = value.kind === "builtin" && value.op.form === "function" && !CHEAP_FUNCTIONS.has(value.op.name);
  return !isCostly && (value.kind === "load" || hasOnlyAtoms(value)) && canRunEarly(value);
}

interface Arm {
  readonly blocks: readonly number[];
  readonly instructions: readonly Instruction[];
}

/** The straight line of cheap code from a target of a branch to its merge block, if that is all there is. */
function armFrom(editor: GraphEditor, target: number, merge: number): Arm | undefined {
  const blocks: number[] = [];
  const instructions: Instruction[] = [];
  for (let next = target; next !== merge; ) {
    const block = editor.block(next);
    const isPlain = block.phis.length === 0 && block.merge === undefined && block.exit.kind === "jump";
    if (!isPlain || editor.predecessors(next).length > 1 || blocks.push(next) > MAX_BLOCKS) return undefined;
    if (block.instructions.length > MAX_OPERATIONS || !block.instructions.every(isCheap)) return undefined;
    instructions.push(...block.instructions);
    next = block.exit.targets[0];
  }
  return { blocks, instructions };
}

const canSelect = ({ symbol: { type } }: Phi): boolean => type.kind === "scalar" || type.kind === "vector";

function convert(editor: GraphEditor, header: number, { merge, continuing, exit }: BasicBlock): void {
  const condition = exit.value;
  if (merge === undefined || continuing !== undefined || !condition || !isAtom(condition)) return;
  const targets = [...new Set(exit.targets)];
  if (targets.length === 0 || !editor.has(merge) || editor.predecessors(merge).length !== targets.length) return;
  const arms: Arm[] = [];
  for (const target of targets) {
    const arm = armFrom(editor, target, merge);
    if (!arm) return;
    arms.push(arm);
  }
  const { phis } = editor.block(merge);
  const early = arms.flatMap((arm) => arm.instructions);
  const isChoice = exit.kind === "branch" && arms.length === 2 && phis.length <= MAX_OPERATIONS;
  if (early.length > MAX_OPERATIONS || (phis.length > 0 && !(isChoice && phis.every(canSelect)))) return;
  editor.insert(header, early);
  for (const { symbol } of phis) {
    const [yes, no] = arms.map(({ blocks }) => editor.incoming(merge, symbol, blocks.at(-1) ?? header));
    const select = node("builtin", symbol.type, builtinNamed("select"), [no, yes, condition], condition.span);
    editor.insert(header, [define(symbol, select)]);
    editor.removePhi(merge, symbol);
  }
  editor.setExit(header, jumpTo(merge));
  for (const arm of arms) for (const block of arm.blocks) editor.removeBlock(block);
}

/**
 * Replaces an `if` that only picks between cheap values by `select`, and removes one that does nothing at all.
 * Most `&&` and `||` become `&` and `|` this way.
 *
 * Before: `block0: branch c -> block1, block2 / block1: let d = x + 1 / jump block2 / block2: let y = phi(x, d)`
 * After:  `block0: let d = x + 1 / let y = select(x, d, c)`
 */
export const selectValues = functionPass("select-values", "Replaces small branches by select", (fn) => {
  if (fn.blocks.length === 1) return fn;
  const editor = new GraphEditor(fn);
  // Inner constructs come later, and go first.
  for (let header = fn.blocks.length - 1; header >= 0; header--) {
    if (editor.has(header)) convert(editor, header, fn.blocks[header]);
  }
  return editor.finish();
});
