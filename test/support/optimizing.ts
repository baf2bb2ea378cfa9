/** Runs a shader and its optimized forms on the same inputs. */
import { type Finished, type Job, type Outcome, type Prepared, type Program, prepare } from "@nanoshade/interpreter";
import { findDifference, generateJob } from "@nanoshade/testing";

/** A shader may loop for as long as a buffer says, so several seeds are tried before more fuel is. */
const FUELS = [2_000_000, 400_000_000];
const MAX_SEEDS = 6;

export interface Reference {
  readonly job: Job;
  readonly outcome: Finished;
}

/** Up to `count` runs of one entry point that finish, on generated inputs. */
export function finishedRuns(program: Program, prepared: Prepared, name: string, count: number): Reference[] {
  const runs: Reference[] = [];
  for (const fuel of FUELS) {
    const wanted = fuel === FUELS[0] ? count : 1;
    for (let seed = 0; seed < MAX_SEEDS && runs.length < wanted; seed++) {
      const job = { ...generateJob(program, prepared.interfaceOf(name), seed, "mild"), fuel };
      const outcome = prepared.run(job);
      if (outcome.status === "finished") runs.push({ job, outcome });
    }
  }
  return runs;
}

export const runAgain = (prepared: Prepared, { job, outcome }: Reference): Outcome =>
  prepared.run({ ...job, fuel: 10 * outcome.instructions + FUELS[0] });

const slotsOf = (prepared: Prepared, name: string): string => {
  const { resources, immediates } = prepared.interfaceOf(name);
  const slots = resources.map(({ group, binding, kind }) => `${group}.${binding} ${kind}`);
  return [...new Set(slots), ...(immediates ? ["immediates"] : [])].sort().join(", ");
};

/** How an optimized program differs from its original: in the bindings that it uses, or in any bit that it computes. */
export function differenceBetween(original: Program, optimized: Program): string | undefined {
  const [before, after] = [prepare(original), prepare(optimized)];
  for (const { name } of before.entryPoints) {
    const [old, now] = [slotsOf(before, name), slotsOf(after, name)];
    if (old !== now) return `the bindings changed: '${name}' used [${old}], and uses [${now}]`;
    const runs = finishedRuns(original, before, name, 2);
    if (runs.length === 0) return `inconclusive: no run of the original '${name}' finished`;
    for (const run of runs) {
      const outcome = runAgain(after, run);
      if (outcome.status !== "finished") return `${outcome.status}: ${outcome.message}`;
      const difference = findDifference(before.interfaceOf(name), run.outcome, outcome);
      if (difference) return `the results differ: ${difference}`;
    }
  }
  return undefined;
}
