import { controlFlowOf } from "../analysis/control-flow.ts";
import { check } from "../build/misuse.ts";
import type { Sym } from "../symbol.ts";
import * as make from "../tree/make.ts";
import { emptyBlock, UNREACHABLE } from "./blocks.ts";
import {
  type Atom,
  type BasicBlock,
  basicBlock,
  type Exit,
  type GraphFunction,
  type Instruction,
  type Phi,
} from "./graph.ts";
import { pruned } from "./prune.ts";

/** A block that is being changed. Its phis' operands are kept by edge, so that moving an edge takes constant time. */
export interface OpenBlock {
  readonly phis: Sym[];
  /** For each block that jumps here, what it brings for each phi. */
  readonly entries: Map<number, (Atom | undefined)[]>;
  readonly instructions: Instruction[];
  merge: number | undefined;
  continuing: number | undefined;
  exit: Exit;
}

function phiOf(symbol: Sym, position: number, entries: OpenBlock["entries"]): Phi {
  const incoming: { from: number; value: Atom }[] = [];
  entries.forEach((values, from) => {
    const value = values[position];
    if (value) incoming.push({ from, value });
  });
  return { symbol, incoming };
}

function closed({ phis, entries, instructions, merge, continuing, exit }: OpenBlock): BasicBlock {
  const made = phis.length === 0 ? make.NO_ARGS : phis.map((symbol, i) => phiOf(symbol, i, entries));
  return basicBlock({ phis: made, instructions: instructions.slice(), merge, continuing, exit });
}

/** The blocks of a function under an edit, with their edges and marks known from both ends. */
export class OpenBlocks {
  private readonly fn: GraphFunction;
  /** `null` for a block that has been removed. */
  private readonly opened: (OpenBlock | null | undefined)[];
  /** Each block as it now is, unless it has changed since it was last asked for. */
  private readonly current: (BasicBlock | undefined)[];
  private headers: Map<number, Set<number>> | undefined;
  private isChanged = false;

  constructor(fn: GraphFunction) {
    this.fn = fn;
    this.current = fn.blocks.slice();
    this.opened = fn.blocks.map(() => undefined);
  }

  get handles(): number[] {
    return this.opened.flatMap((open, block) => (open === null ? [] : block));
  }

  has(block: number): boolean {
    return Number.isInteger(block) && block >= 0 && block < this.opened.length && this.opened[block] !== null;
  }

  require(block: number): void {
    if (this.has(block)) return;
    check(typeof block === "number", `in '${this.fn.name}', a block must be given by its number`);
    const problem = this.opened[block] === null ? `block ${block} has been removed` : `there is no block ${block}`;
    check(false, `in '${this.fn.name}', ${problem}`);
  }

  read(block: number): BasicBlock {
    this.require(block);
    this.current[block] ??= closed(this.opened[block] as OpenBlock);
    return this.current[block];
  }

  /** What can be had without building the block. */
  peek(block: number): Pick<BasicBlock, "merge" | "continuing" | "exit" | "instructions"> {
    this.require(block);
    return this.opened[block] ?? this.fn.blocks[block];
  }

  predecessors(block: number): readonly number[] {
    this.require(block);
    const open = this.opened[block];
    return open ? [...open.entries.keys()] : controlFlowOf(this.fn).predecessors[block];
  }

  countPredecessors(block: number): number {
    return this.opened[block]?.entries.size ?? this.predecessors(block).length;
  }

  /** Gives a block to change. Its edges and its marks must be changed through the methods here. */
  open(block: number): OpenBlock {
    const open = this.inspect(block);
    this.isChanged = true;
    this.current[block] = undefined;
    return open;
  }

  /** As `open`, only to look. */
  inspect(block: number): OpenBlock {
    this.require(block);
    const known = this.opened[block];
    if (known) return known;
    const { phis, instructions, merge, continuing, exit } = this.fn.blocks[block];
    const entries: OpenBlock["entries"] = new Map();
    for (const from of this.predecessors(block)) entries.set(from, []);
    for (const { incoming } of phis) for (const { from, value } of incoming) entries.get(from)?.push(value);
    const symbols = phis.map(({ symbol }) => symbol);
    const open = { phis: symbols, entries, instructions: instructions.slice(), merge, continuing, exit };
    this.opened[block] = open;
    return open;
  }

  add(): number {
    this.isChanged = true;
    this.current.push(undefined);
    const open = {
      phis: [],
      entries: new Map(),
      instructions: [],
      merge: undefined,
      continuing: undefined,
      exit: UNREACHABLE,
    };
    return this.opened.push(open) - 1;
  }

  remove(block: number): void {
    this.isChanged = true;
    for (const target of this.peek(block).exit.targets) this.entriesOf(target).delete(block);
    this.noteMarks(block, false);
    this.opened[block] = null;
  }

  /** An edge that it had already keeps what it brings to phis, and a new one brings nothing yet. */
  setExit(block: number, exit: Exit): void {
    const open = this.open(block);
    const kept = new Set(exit.targets);
    for (const target of open.exit.targets) if (!kept.has(target)) this.entriesOf(target).delete(block);
    for (const target of kept) {
      const entries = this.entriesOf(target);
      if (!entries.has(block)) entries.set(block, []);
    }
    open.exit = exit;
  }

  /** Hands the exit of one block to another, with all that its edges bring. */
  moveExit(from: number, to: number): void {
    for (const target of this.peek(to).exit.targets) this.entriesOf(target).delete(to);
    const source = this.open(from);
    for (const target of source.exit.targets) {
      const entries = this.entriesOf(target);
      const values = entries.get(from);
      if (values) entries.set(to, values).delete(from);
    }
    this.open(to).exit = source.exit;
    source.exit = UNREACHABLE;
  }

  /** The blocks whose marks name this one. */
  headersOf(block: number): ReadonlySet<number> | undefined {
    if (!this.headers) {
      this.headers = new Map();
      for (let header = 0; header < this.opened.length; header++) if (this.has(header)) this.noteMarks(header, true);
    }
    return this.headers.get(block);
  }

  setMarks(block: number, merge: number | undefined, continuing: number | undefined): void {
    const open = this.open(block);
    this.noteMarks(block, false);
    open.merge = merge;
    open.continuing = continuing;
    this.noteMarks(block, true);
  }

  finish(): GraphFunction {
    if (!this.isChanged) return this.fn;
    const gone = emptyBlock(UNREACHABLE);
    return pruned(
      this.fn,
      this.opened.map((open, block) => (open === null ? gone : this.read(block))),
    );
  }

  /** To change. A block with no phis does not itself change with them. */
  private entriesOf(block: number): OpenBlock["entries"] {
    const { phis, entries } = this.inspect(block);
    if (phis.length > 0) this.current[block] = undefined;
    return entries;
  }

  private noteMarks(header: number, arePresent: boolean): void {
    const { headers } = this;
    const { merge, continuing } = this.peek(header);
    if (!headers || merge === undefined) return;
    for (const block of continuing === undefined ? [merge] : [merge, continuing]) {
      const named = headers.get(block) ?? new Set();
      if (arePresent) named.add(header);
      else named.delete(header);
      if (named.size > 0) headers.set(block, named);
      else headers.delete(block);
    }
  }
}
