import {
  type BasicBlock,
  builtinNamed,
  controlFlowOf,
  type Expression,
  type GraphFunction,
  type Instruction,
  make,
  node,
  type Phi,
} from "@nanoshade/ir";
import { define, jumpTo, withBlocks, withContents, withoutMarks } from "./support/blocks.ts";
import { functionPass } from "./support/function-pass.ts";
import { pruned } from "./support/prune.ts";
import { canRunEarly } from "./support/speculation.ts";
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
  readonly instructions: readonly Instruction[];
  /** The block from which it reaches the merge block. */
  readonly end: number;
}

class Selector {
  readonly blocks: BasicBlock[];
  private readonly entries: number[];

  constructor(fn: GraphFunction) {
    this.blocks = fn.blocks.slice();
    this.entries = controlFlowOf(fn).predecessors.map(({ length }) => length);
  }

  convert(header: number): void {
    const block = this.blocks[header];
    const { merge, continuing, exit } = block;
    if (merge === undefined || continuing !== undefined || !exit.value || !isAtom(exit.value)) return;
    const targets = [...new Set(exit.targets)];
    if (targets.length === 0 || this.entries[merge] !== targets.length) return;
    const arms: Arm[] = [];
    for (const target of targets) {
      const arm = this.arm(header, target, merge);
      if (!arm) return;
      arms.push(arm);
    }
    const { phis, instructions } = this.blocks[merge];
    const early = arms.flatMap((arm) => arm.instructions);
    const canSelect = ({ symbol: { type } }: Phi): boolean => type.kind === "scalar" || type.kind === "vector";
    const isChoice = exit.kind === "branch" && arms.length === 2 && phis.length <= MAX_OPERATIONS;
    if (early.length > MAX_OPERATIONS || (phis.length > 0 && !(isChoice && phis.every(canSelect)))) return;
    const selects = phis.map(({ symbol, incoming }) => {
      const [yes, no] = arms.map(({ end }) => incoming.find(({ from }) => from === end)?.value as Expression);
      const condition = exit.value as Expression;
      return define(symbol, node("builtin", symbol.type, builtinNamed("select"), [no, yes, condition], condition.span));
    });
    this.blocks[header] = withoutMarks(
      withContents(block, [...block.instructions, ...early, ...selects], jumpTo(merge)),
    );
    this.blocks[merge] = withContents(this.blocks[merge], instructions, undefined, make.NO_ARGS);
    this.entries[merge] = 1;
  }

  /** The straight line of cheap code from a target of the header to its merge block, if that is all there is. */
  private arm(header: number, target: number, merge: number): Arm | undefined {
    const instructions: Instruction[] = [];
    let end = header;
    for (let next = target, count = 0; next !== merge; next = this.blocks[end].exit.targets[0]) {
      const block = this.blocks[next];
      const isPlain = block.phis.length === 0 && block.merge === undefined && block.exit.kind === "jump";
      if (!isPlain || this.entries[next] > 1 || ++count > MAX_BLOCKS) return undefined;
      if (block.instructions.length > MAX_OPERATIONS || !block.instructions.every(isCheap)) return undefined;
      instructions.push(...block.instructions);
      end = next;
    }
    return { instructions, end };
  }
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
  const selector = new Selector(fn);
  // Inner constructs come later, and go first.
  for (let header = fn.blocks.length - 1; header >= 0; header--) selector.convert(header);
  return withBlocks(fn, selector.blocks) === fn ? fn : pruned(fn, selector.blocks);
});
