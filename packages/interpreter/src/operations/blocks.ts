/** Lays out basic blocks and the jumps between them, for Graph and for SPIR-V. */
import type { Assembler } from "../machine/assembler.ts";

export interface BlockShape {
  readonly targets: readonly number[];
  readonly merge: number | undefined;
  readonly continuing: number | undefined;
}

/**
 * The blocks that can be reached, so that each comes after its dominators, a construct comes before its merge block,
 * and a loop's body comes before its continuing part.
 */
export function structuredOrder(blocks: readonly BlockShape[]): number[] {
  const reachable = new Set([0]);
  for (const block of reachable) for (const target of blocks[block].targets) reachable.add(target);

  const marked = reversePostorder(blocks, reachable, true);
  // Wrong marks can put a block ahead of every way into it, and so ahead of what it uses.
  const entered = new Set([0]);
  for (const block of marked) {
    if (!entered.has(block)) return reversePostorder(blocks, reachable, false);
    for (const target of blocks[block].targets) entered.add(target);
  }
  return marked;
}

/** What is visited first comes last. */
function reversePostorder(blocks: readonly BlockShape[], reachable: ReadonlySet<number>, byMarks: boolean): number[] {
  const finished: number[] = [];
  const seen = new Set<number>();
  const pending = [0];
  for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
    if (block < 0) finished.push(~block);
    else if (reachable.has(block) && !seen.has(block)) {
      seen.add(block);
      const { targets, merge, continuing } = blocks[block];
      pending.push(~block);
      for (const target of new Set(targets)) pending.push(target);
      if (byMarks && continuing !== undefined) pending.push(continuing);
      if (byMarks && merge !== undefined) pending.push(merge);
    }
  }
  return finished.reverse();
}

export interface Copy {
  readonly to: number;
  readonly from: number;
  readonly count: number;
}

/** The labels of a function's blocks, and the ways into them. */
export class Edges {
  private readonly asm: Assembler;
  private readonly labels: number[];
  private readonly copiesFor: (from: number, to: number) => readonly Copy[];
  private current = 0;

  /** `copiesFor` gives what the phis of a block take on one edge. */
  constructor(asm: Assembler, blocks: number, copiesFor: Edges["copiesFor"]) {
    this.asm = asm;
    this.labels = Array.from({ length: blocks }, () => asm.label());
    this.copiesFor = copiesFor;
  }

  enter(block: number): void {
    this.current = block;
    this.asm.mark(this.labels[block]);
  }

  jump(target: number): void {
    const { asm } = this;
    const copies = this.copiesFor(this.current, target);
    // Phis take their values all at once, and one may read another.
    const sources = copies.map(({ from, count }) => (copies.length > 1 ? asm.snapshot(from, count) : from));
    for (const [i, { to, count }] of copies.entries()) asm.move(to, sources[i], count);
    asm.jump(this.labels[target]);
  }

  branch(condition: number, targets: readonly number[]): void {
    this.fork(targets, ([ifTrue, ifFalse]) => this.asm.branch(condition, ifTrue, ifFalse));
  }

  /** The first target is the default. */
  switch(selector: number, selectors: readonly number[], targets: readonly number[]): void {
    this.fork(targets, (labels) => {
      this.asm.switch(selector, new Map(selectors.map((value, i) => [value | 0, labels[i + 1]])), labels[0]);
    });
  }

  private fork(targets: readonly number[], choose: (labels: number[]) => void): void {
    const { asm } = this;
    const edges = new Map(targets.map((target) => [target, asm.label()]));
    choose(targets.map((target) => edges.get(target) as number));
    for (const [target, label] of edges) {
      asm.mark(label);
      this.jump(target);
    }
  }
}
