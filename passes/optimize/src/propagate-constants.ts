import {
  type Atom,
  constructsOf,
  controlFlowOf,
  dominatorsOf,
  type Exit,
  GraphEditor,
  type GraphFunction,
  jumpTo,
  type Phi,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { folded, rewriteValues, type Site, sameAtom, type ValueRules } from "./support/values.ts";

function chosenTarget({ kind, value, targets, selectors }: Exit): number | undefined {
  if (value?.kind !== "constant") return undefined;
  if (kind === "branch") return targets[value.op.value ? 0 : 1];
  // A selector may be spelled with either sign.
  return selectors && targets[selectors.findIndex((each) => (each | 0) === ((value.op.value as number) | 0)) + 1];
}

class Propagator implements ValueRules {
  /** For each block whose branch has been decided, where it goes. */
  readonly decided = new Map<number, number>();
  private readonly fn: GraphFunction;
  private readonly isDead: boolean[];
  readonly value = folded;

  constructor(fn: GraphFunction) {
    this.fn = fn;
    this.isDead = fn.blocks.map(() => false);
  }

  enter({ block }: Site): void {
    if (this.decided.size === 0) return;
    const enters = (from: number): boolean =>
      this.isTaken(from, block) && (from < block || !dominatorsOf(this.fn).dominates(block, from));
    this.isDead[block] = !controlFlowOf(this.fn).predecessors[block].some(enters);
  }

  /** The one value that a phi can have, if it has only one. */
  phi({ symbol, incoming }: Phi, site: Site): Atom | undefined {
    let only: Atom | undefined;
    let source = site.block;
    for (const { from, value } of incoming) {
      const operand = site.current(value);
      if (operand.op === symbol || !this.isTaken(from, site.block)) continue;
      if (only && !sameAtom(only, operand)) return undefined;
      only = operand;
      source = Math.min(source, from);
    }
    // What comes only from further on may not have been rewritten yet.
    return source < site.block ? only : undefined;
  }

  exit(exit: Exit, { block }: Site): Exit | undefined {
    const target = chosenTarget(exit);
    if (target === undefined || exit.targets.length === 1 || !this.canDecide(block)) return undefined;
    this.decided.set(block, target);
    // A `break` may still leave a switch, so it stays one.
    return exit.kind === "switch" ? { ...exit, targets: [target], selectors: [] } : jumpTo(target);
  }

  private isTaken(from: number, to: number): boolean {
    return !this.isDead[from] && (this.decided.get(from) ?? to) === to && controlFlowOf(this.fn).isReached[from];
  }

  /** A structured Graph needs every path through a continuing part to reach the way back, and a mark on each choice. */
  private canDecide(block: number): boolean {
    const { blocks } = this.fn;
    const { merge, continuing, exit } = blocks[block];
    if (continuing === block || constructsOf(this.fn).isContinuing[block]) return false;
    if (merge === undefined || continuing !== undefined || exit.kind === "switch") return true;
    const breaksOut = (from: number): boolean => from !== block && blocks[from].exit.kind !== "jump";
    return !controlFlowOf(this.fn).predecessors[merge].some(breaksOut);
  }
}

/**
 * Puts constants and copies in place of their names, computes what has only constant operands, and drops the paths
 * that a constant condition rules out. Each helps the others, so they are one sweep. An operation is computed as a
 * running shader would compute it, and is left alone if that gives an infinity or a NaN.
 *
 * Before: `let n = 2 / let small = n * 3 < 8 / branch small -> block1, block2`
 * After:  `jump block1`
 */
export const propagateConstants = functionPass(
  "propagate-constants",
  "Propagates copies and constants, folds operations on constants, and decides constant branches",
  (fn) => {
    const propagator = new Propagator(fn);
    const result = rewriteValues(fn, propagator);
    if (propagator.decided.size === 0) return result;
    const editor = new GraphEditor(result);
    // The edges that are never taken are gone from the exits already. The editor drops what only they led to.
    for (const block of propagator.decided.keys()) editor.setExit(block, result.blocks[block].exit);
    return editor.finish();
  },
);
