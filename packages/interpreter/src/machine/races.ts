import type { SharedSpace, SharedUse } from "../probe.ts";
import { AtomicLog, type AtomicUse, type Contention } from "./contention.ts";
import type { Lane } from "./lane.ts";
import type { Machine } from "./machine.ts";

/** The kinds of memory that a barrier can order, as bits. */
export const Ordered = { workgroup: 1, storage: 2, texture: 4 } as const;

export const Access = { read: 0, write: 1, atomicRead: 2, atomicWrite: 3 } as const;
export type Access = (typeof Access)[keyof typeof Access];

const ACCESS_NAMES = ["read", "write", "atomic read", "atomic write"];
const CONFLICTS: readonly (readonly Access[])[] = [[1, 3], [1, 0, 3, 2], [1], [1, 0]];

/** Time moves on at each barrier and each new workgroup. Accesses at one time, or in two workgroups, are unordered. */
export class Clock {
  workgroupStart = 1;
  /** By `Ordered` bit. */
  readonly times = [0, 1, 1, 0, 1];
  private now = 1;
  private pending = 0;

  startWorkgroup(): void {
    this.barrier(Ordered.workgroup | Ordered.storage | Ordered.texture);
    this.workgroupStart = this.now;
  }

  /** SPIR-V can name the memory to order apart from the barrier that follows. */
  fence(orders: number): void {
    this.pending |= orders;
  }

  barrier(orders: number): void {
    this.now++;
    for (let bit = 1; bit <= Ordered.texture; bit <<= 1) if ((orders | this.pending) & bit) this.times[bit] = this.now;
    this.pending = 0;
  }
}

const SPACES: Readonly<Record<number, SharedSpace>> = { 1: "workgroup", 2: "storage", 4: "texture" };

const SEVERAL = -1;
const PAGE = 128;
/** A time, an invocation and a `pc`. */
const RECORD = 3;
const CELL = RECORD * ACCESS_NAMES.length;

/** Remembers, for each location and kind of access, the earlier access that is likeliest to conflict. */
export class RaceDetector {
  readonly memory: number;
  /** The locations that have had a race. This and the atomics are kept only for a probe. */
  readonly racy: Set<number> | undefined;
  private readonly atomics: AtomicLog | undefined;
  private readonly name: string;
  private firstRace: string | undefined;
  /** Made as they are touched. */
  private pages: Int32Array[] = [];
  /** The locations that share a cell. Both halves of a word do, until something touches only one. */
  private grain = 2;

  constructor(name: string, memory: number, isProbed: boolean) {
    this.name = name;
    this.memory = memory;
    this.racy = isProbed ? new Set() : undefined;
    this.atomics = isProbed ? new AtomicLog(memory !== Ordered.workgroup) : undefined;
  }

  noteAtomic({ clock }: Machine, lane: Lane, location: number, use: AtomicUse): void {
    if (!lane.helper) this.atomics?.note(location, clock.times[this.memory], clock.workgroupStart, lane.index, use);
  }

  contentionAt({ clock }: Machine, location: number): Contention | undefined {
    return this.atomics?.contentionAt(location, clock.times[this.memory]);
  }

  /** Only for a probe. */
  summary(): SharedUse {
    const { name, firstRace: race } = this;
    return { name, space: SPACES[this.memory], race, ...(this.atomics as AtomicLog).summary() };
  }

  /** An access that covers several locations is reported once. */
  access(machine: Machine, lane: Lane, first: number, access: Access, locations = 1): void {
    if (lane.helper) return;
    machine.mustYield = machine.shuffler?.interleaves === true;
    if (this.grain === 2 && (first | locations) & 1) this.splitCells();
    const { grain } = this;
    let hasRaced = false;
    for (let location = first; location < first + locations; location += grain) {
      const position = location >>> (grain - 1);
      const page = Math.floor(position / PAGE);
      this.pages[page] ??= new Int32Array(PAGE * CELL);
      const cell = (position % PAGE) * CELL;
      if (!hasRaced) hasRaced = this.reportConflict(machine, lane, this.pages[page], cell, access);
      if (hasRaced) this.racy?.add(location).add(location + grain - 1);
      this.remember(machine, lane, this.pages[page], cell + access * RECORD);
    }
  }

  /** Gives each location a cell of its own, with all that was known of its word. */
  private splitCells(): void {
    const split: Int32Array[] = [];
    this.pages.forEach((words, page) => {
      const halves = new Int32Array(2 * PAGE * CELL);
      for (let i = 0; i < 2 * PAGE; i++) halves.set(words.subarray((i >> 1) * CELL, ((i >> 1) + 1) * CELL), i * CELL);
      split[2 * page] = halves.subarray(0, PAGE * CELL);
      split[2 * page + 1] = halves.subarray(PAGE * CELL);
    });
    this.pages = split;
    this.grain = 1;
  }

  /** Whether a time belongs to an earlier workgroup. Each workgroup has variables of its own. */
  private isForeign({ workgroupStart }: Clock, time: number): boolean {
    return this.memory !== Ordered.workgroup && time > 0 && time < workgroupStart;
  }

  private reportConflict(machine: Machine, lane: Lane, records: Int32Array, cell: number, access: Access): boolean {
    const { clock } = machine;
    const now = clock.times[this.memory];
    for (const earlier of CONFLICTS[access]) {
      const at = cell + earlier * RECORD;
      if (!this.isForeign(clock, records[at]) && (records[at] !== now || records[at + 1] === lane.index)) continue;
      const name = this.name ? `'${this.name}'` : "memory";
      const message = `this ${ACCESS_NAMES[access]} of ${name} races with another invocation's ${ACCESS_NAMES[earlier]}`;
      const other = this.isForeign(clock, records[at])
        ? "another workgroup"
        : records[at + 1] === SEVERAL
          ? "other invocations"
          : `invocation ${records[at + 1]}`;
      this.firstRace ??= `nothing orders the ${ACCESS_NAMES[access]} of ${name} by invocation ${lane.index} and the ${ACCESS_NAMES[earlier]} by ${other}`;
      machine.report("data-race", message, machine.originAt(records[at + 2]));
      return true;
    }
    return false;
  }

  private remember({ clock, pc }: Machine, lane: Lane, records: Int32Array, at: number): void {
    const now = clock.times[this.memory];
    if (this.isForeign(clock, records[at])) return;
    if (records[at] !== now) {
      records[at] = now;
      records[at + 1] = lane.index;
      records[at + 2] = pc;
    } else if (records[at + 1] !== lane.index) records[at + 1] = SEVERAL;
  }
}
