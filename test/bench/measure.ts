import { showProgress } from "../support/command.ts";
import type { Contest } from "./benchmark.ts";

/** Milliseconds for one job: at least one sample from each round. */
export interface Timing {
  readonly id: string;
  readonly bytes: number;
  readonly ours: readonly number[];
  readonly peer: readonly number[];
}

export interface Refusal {
  readonly id: string;
  readonly message: string;
}

export interface Measurement {
  readonly timings: readonly Timing[];
  readonly refusedByUs: readonly Refusal[];
  readonly refusedByPeer: readonly Refusal[];
}

const MIN_ROUNDS = 3;
const WARM_UP_SHARE = 0.2;
/** A quick job is repeated until its sample is well above the clock's overhead. */
const MIN_SAMPLE_MILLISECONDS = 0.5;
/** Small inputs are the noisiest, and more samples of them cost little. */
const MIN_VISIT_MILLISECONDS = 5;

function sample(job: () => unknown): number {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    job();
    const elapsed = performance.now() - start;
    if (elapsed >= MIN_SAMPLE_MILLISECONDS) return elapsed / runs;
  }
}

/** Each round visits every input, so that the JIT sees them all, and drift in the machine hits both sides alike. */
function runRounds(contests: readonly Contest[], minRounds: number, seconds: number, label: string): Timing[] {
  const timings = contests.map(({ id, bytes }) => ({ id, bytes, ours: [] as number[], peer: [] as number[] }));
  const deadline = performance.now() + seconds * 1000;
  for (let round = 0; round < minRounds || performance.now() < deadline; round++) {
    showProgress(`${label}, round ${round + 1}`);
    for (const [index, contest] of contests.entries()) {
      const visitEnd = performance.now() + MIN_VISIT_MILLISECONDS;
      let turn = round + index;
      do {
        const sides = turn++ % 2 === 0 ? (["ours", "peer"] as const) : (["peer", "ours"] as const);
        for (const side of sides) timings[index][side].push(sample(contest[side]));
      } while (performance.now() < visitEnd);
    }
  }
  showProgress("");
  return timings;
}

function refusalsOf(contests: readonly Contest[], side: "ours" | "peer"): Refusal[] {
  return contests.flatMap((contest) => {
    try {
      contest[side]();
      return [];
    } catch (error) {
      return [{ id: contest.id, message: `${error}`.split("\n", 1)[0] }];
    }
  });
}

/** Times the inputs that both sides can do, for about `seconds`, warm-up included. */
export function measure(contests: readonly Contest[], seconds: number): Measurement {
  const refusedByUs = refusalsOf(contests, "ours");
  const refusedByPeer = refusalsOf(contests, "peer");
  const refused = new Set([...refusedByUs, ...refusedByPeer].map(({ id }) => id));
  const fair = contests.filter(({ id }) => !refused.has(id));
  if (fair.length === 0) return { timings: [], refusedByUs, refusedByPeer };
  runRounds(fair, 1, seconds * WARM_UP_SHARE, "warming up");
  const timings = runRounds(fair, MIN_ROUNDS, seconds * (1 - WARM_UP_SHARE), "timing");
  return { timings, refusedByUs, refusedByPeer };
}
