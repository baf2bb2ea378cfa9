import { type BasicBlock, basicBlock } from "@nanoshade/ir";
import { withTargets } from "./blocks.ts";

const mergeOfIf = ({ exit, merge, continuing }: BasicBlock): number | undefined =>
  exit.kind === "branch" && continuing === undefined ? merge : undefined;

const onlyJumpsTo = ({ instructions, merge, exit }: BasicBlock, target: number): boolean =>
  instructions.length === 0 && merge === undefined && exit.kind === "jump" && exit.targets[0] === target;

/**
 * In a structured Graph each `if` of a chain has a merge block of its own, which only jumps to that of the `if` around
 * it. This gives them all the outermost, so that a chain that is too long to nest can be a run of early exits, with no
 * flags.
 */
export function shareMerges(blocks: readonly BasicBlock[]): readonly BasicBlock[] {
  const outermost = new Map<number, number>();
  for (const block of blocks) {
    const outer = mergeOfIf(block);
    if (outer === undefined) continue;
    for (const arm of block.exit.targets) {
      const inner = arm === outer ? undefined : mergeOfIf(blocks[arm]);
      if (inner !== undefined && onlyJumpsTo(blocks[inner], outer)) outermost.set(inner, outermost.get(outer) ?? outer);
    }
  }
  if (outermost.size === 0) return blocks;
  const shared = (position: number): number => outermost.get(position) ?? position;
  return blocks.map((block) => {
    const { phis, instructions, merge, continuing, exit } = block;
    if (!outermost.has(merge ?? -1) && !exit.targets.some((target) => outermost.has(target))) return block;
    const redirected = withTargets(exit, exit.targets.map(shared));
    return basicBlock({ phis, instructions, merge: merge && shared(merge), continuing, exit: redirected });
  });
}
