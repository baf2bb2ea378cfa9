/** Finds the atomics whose order the program leaves to the GPU. */
import type { SharedUse } from "../probe.ts";

/** What an atomic operation does to its word. Writes with the same `family` give one result in any order. */
export interface AtomicUse {
  readonly reads: boolean;
  /** It writes without regard to what was there. */
  readonly overwrites: boolean;
  readonly family: unknown;
}

/** The atomic operations on one word between two barriers of one workgroup. */
interface Phase {
  readonly workgroup: number;
  /** For each invocation, whether it has read the word. */
  readonly users: Map<number, boolean>;
  readonly families: Set<unknown>;
  isRevisited: boolean;
  losesUpdates: boolean;
}

/** `commuting` operations see each other in any order, but leave one value. */
export type Contention = "none" | "commuting" | "conflicting";

export class AtomicLog {
  /** By location, and then by time. */
  private readonly phases = new Map<number, Map<number, Phase>>();
  private readonly spansWorkgroups: boolean;

  constructor(spansWorkgroups: boolean) {
    this.spansWorkgroups = spansWorkgroups;
  }

  note(location: number, time: number, workgroup: number, invocation: number, use: AtomicUse): void {
    const byTime = this.phases.get(location) ?? new Map<number, Phase>();
    const phase = byTime.get(time) ?? {
      workgroup,
      users: new Map(),
      families: new Set(),
      isRevisited: false,
      losesUpdates: false,
    };
    this.phases.set(location, byTime.set(time, phase));
    const hasRead = phase.users.get(invocation);
    if (use.family !== undefined) phase.families.add(use.family);
    phase.isRevisited ||= hasRead !== undefined && use.family !== undefined;
    phase.losesUpdates ||= hasRead === true && use.overwrites;
    phase.users.set(invocation, hasRead || use.reads);
  }

  contentionAt(location: number, time: number): Contention {
    const byTime = this.phases.get(location);
    const own = byTime?.get(time);
    if (!byTime || !own) return "none";
    const all = this.spansWorkgroups ? [...byTime.values()] : [];
    const unordered = all.some(({ workgroup }) => workgroup !== own.workgroup) ? all : [own];
    const families = new Set(unordered.flatMap((phase) => [...phase.families]));
    if (families.size === 0 || (unordered.length === 1 && own.users.size === 1)) return "none";
    return families.size === 1 ? "commuting" : "conflicting";
  }

  summary(): Pick<SharedUse, "isContended" | "isRevisited" | "losesUpdates"> {
    const contended = [...this.phases].flatMap(([location, byTime]) =>
      [...byTime].flatMap(([time, phase]) => (this.contentionAt(location, time) === "none" ? [] : [phase])),
    );
    return {
      isContended: contended.length > 0,
      isRevisited: contended.some(({ isRevisited }) => isRevisited),
      losesUpdates: contended.some(({ losesUpdates }) => losesUpdates),
    };
  }
}
