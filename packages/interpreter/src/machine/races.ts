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

const SEVERAL = -1;
const PAGE = 1024;
/** A time, an invocation and a `pc`. */
const RECORD = 3;
const CELL = RECORD * ACCESS_NAMES.length;

/** Remembers, for each location and kind of access, the earlier access that is likeliest to conflict. */
export class RaceDetector {
  private readonly name: string;
  private readonly memory: number;
  /** Made as they are touched. */
  private readonly pages: Int32Array[] = [];

  constructor(name: string, memory: number) {
    this.name = name;
    this.memory = memory;
  }

  access(machine: Machine, lane: Lane, location: number, access: Access): void {
    if (lane.helper) return;
    const { workgroupStart, times } = machine.clock;
    const now = times[this.memory];
    const page = Math.floor(location / PAGE);
    this.pages[page] ??= new Int32Array(PAGE * CELL);
    const records = this.pages[page];
    const cell = (location % PAGE) * CELL;
    // Each workgroup has variables of its own.
    const isForeign = (time: number): boolean => this.memory !== Ordered.workgroup && time > 0 && time < workgroupStart;

    for (const earlier of CONFLICTS[access]) {
      const at = cell + earlier * RECORD;
      if (!isForeign(records[at]) && (records[at] !== now || records[at + 1] === lane.index)) continue;
      const message = `this ${ACCESS_NAMES[access]} of ${this.name} races with another invocation's ${ACCESS_NAMES[earlier]}`;
      machine.report("data-race", message, machine.originAt(records[at + 2]));
      break;
    }

    const own = cell + access * RECORD;
    if (isForeign(records[own])) return;
    if (records[own] !== now) records.set([now, lane.index, machine.pc], own);
    else if (records[own + 1] !== lane.index) records[own + 1] = SEVERAL;
  }
}
