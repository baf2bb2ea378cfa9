/** Runs one job on a pass's input and on its output, and says whether they behave alike. */
import {
  type Finished,
  halvingError,
  type Interface,
  type Job,
  type Latitude,
  type Observations,
  type Outcome,
  type Probe,
  type ReportKind,
  RunError,
} from "@nanoshade/interpreter";
import type { RunResult } from "@nanoshade/pipeline";
import { type FloatTest, isAgreed, type Mismatch, mismatchesOf, within } from "./compare.ts";
import { runDeparted } from "./departed-run.ts";
import type { Departures } from "./departures.ts";
import { type FloatErrors, floatErrorsOf } from "./float-errors.ts";
import { addedHazard } from "./hazards.ts";
import type { Standard } from "./judging.ts";
import type { Runnable } from "./runnable.ts";

export type Comparison =
  | { readonly verdict: "same"; readonly observed?: Observations; readonly errors?: FloatErrors }
  | {
      readonly verdict: "inconclusive";
      readonly reason: string;
      readonly observed?: Observations;
      readonly errors?: FloatErrors;
    }
  | {
      readonly verdict: "differs";
      readonly kind: "behaviour" | "race";
      readonly message: string;
      readonly after: Outcome | undefined;
    };

/** A finished run of the program that went in. */
export interface Reference {
  readonly runnable: Runnable;
  readonly entry: Interface;
  readonly job: Job;
  readonly outcome: Finished;
}

/** What an output is held to. */
export interface Terms {
  readonly standard: Standard;
  readonly departures: readonly Departures[];
  /** What the pass recorded. */
  readonly result: RunResult<unknown>;
  /** The job's floats are too large for a tolerance to mean anything, so only a float that is no longer finite counts. */
  readonly onlyOverflow?: boolean;
}

/** A program that takes this much longer than its original is held not to end. */
const patience = (instructions: number): number => instructions * 100 + 2_000_000;

const LEFT_OPEN: Partial<Record<ReportKind, string>> = {
  "invalid-view": "a view that does not fit its buffer",
  "data-race": "a data race",
  "inactive-invocation": "a read from an inactive invocation",
  "non-finite": "a NaN or an infinity",
};

/** The finished run, or why there is none. */
export function referenceRun(runnable: Runnable, entry: Interface, job: Job): Reference | string {
  try {
    const outcome = runnable.prepared.run(job);
    if (outcome.status === "finished") return { runnable, entry, job, outcome };
    return outcome.status === "trapped" ? "the program has undefined behaviour" : "the program ran out of fuel";
  } catch (error) {
    if (error instanceof RunError) return `the program cannot be run (${error.code})`;
    throw error;
  }
}

function toleranceOf(departures: readonly Departures[]): FloatTest | undefined {
  const tolerances = departures.flatMap(({ tolerance }) => tolerance ?? []);
  const total = (key: "absolute" | "relative"): number => tolerances.reduce((sum, each) => sum + (each[key] ?? 0), 0);
  return tolerances.length > 0 ? within({ absolute: total("absolute"), relative: total("relative") }) : undefined;
}

function reasonFor({ reports, observed }: Finished, { outOfBounds, atomicOrder }: Latitude): string {
  const causes = { ...LEFT_OPEN, "out-of-bounds": outOfBounds ? "an access out of bounds" : undefined };
  const isUnordered = atomicOrder && observed?.shared.some(({ isContended }) => isContended);
  const cause =
    reports.map(({ kind }) => causes[kind]).find(Boolean) ??
    (isUnordered ? "atomics that may come in any order" : "a float that WGSL does not bound closely enough");
  return `the results differ after ${cause}`;
}

/** An integer has a finite leeway only if it holds the bits of a float, which may then be any. */
const isOpen = ({ float, leeway = 0 }: Mismatch): boolean => (float ? leeway === Infinity : leeway > 0);
const isOverflow = ({ float }: Mismatch): boolean =>
  float !== undefined && Number.isFinite(float.before) && !Number.isFinite(float.after);

/** With `other`, the output's own leeway counts too, as far as it comes from flushing. */
function isNear({ float, leeway = 0 }: Mismatch, other = 0): boolean {
  const total = leeway + (other < Infinity ? other : 0);
  return float !== undefined && total > 0 && Math.abs(float.before - float.after) <= total;
}

class Judgement {
  private readonly reference: Reference;
  private readonly output: Runnable;
  private readonly terms: Terms;

  constructor(reference: Reference, output: Runnable, terms: Terms) {
    this.reference = reference;
    this.output = output;
    this.terms = terms;
  }

  verdict(): Comparison {
    const after = this.runOutput({});
    if (after.status !== "finished") return this.ofUnfinished(after);
    const { observed } = after;
    const original = (): Observations | undefined => this.withLeeway(this.latitudeBeside(after)).observed;
    const hazard = observed && addedHazard(observed, original);
    if (hazard) return { verdict: "differs", kind: "race", message: hazard, after };
    return this.ofResults(after);
  }

  private runOutput(probe: Probe): Outcome {
    const { job, outcome } = this.reference;
    const { departures, result } = this.terms;
    return runDeparted(this.output, { ...job, fuel: patience(outcome.instructions), probe }, departures, result);
  }

  private runInput(probe: Probe): Finished {
    const { runnable, job, outcome } = this.reference;
    const probed = runnable.prepared.run({ ...job, probe });
    return probed.status === "finished" ? probed : outcome;
  }

  private withLeeway(latitude: Latitude): Finished {
    return this.runInput({ latitude });
  }

  private latitudeBeside(after: Outcome): Latitude {
    const { standard, departures, onlyOverflow } = this.terms;
    const { schedule = 0 } = this.reference.job;
    const mayLeaveBounds = standard !== "exact" || departures.some(({ outOfBounds }) => outOfBounds);
    return {
      floats: standard === "f16" ? "half" : standard === "wgsl" || onlyOverflow ? "accurate" : "exact",
      outOfBounds: mayLeaveBounds && after.status === "finished",
      // When invocations take the same turns in both programs, their atomics come in the same order.
      atomicOrder: schedule > 1 || this.runInput({}).observed?.turns !== after.observed?.turns,
    };
  }

  private ofUnfinished(after: Exclude<Outcome, Finished>): Comparison {
    const latitude = { ...this.latitudeBeside(after), atomicOrder: Boolean(this.reference.job.schedule) };
    const before = this.withLeeway(latitude);
    if (before.observed?.isSteered) return { verdict: "inconclusive", reason: reasonFor(before, latitude) };
    const message =
      after.status === "trapped"
        ? `its output has undefined behaviour: ${after.message}`
        : `its output does not end within ${after.instructions} instructions, where its input took ${before.instructions}`;
    return { verdict: "differs", kind: "behaviour", message, after };
  }

  private ofResults(after: Finished): Comparison {
    const { reference } = this;
    const { entry, outcome } = reference;
    const { standard, departures, onlyOverflow } = this.terms;
    const { observed } = after;
    const agree = toleranceOf(departures);
    const counts = (mismatch: Mismatch): boolean => (onlyOverflow ? isOverflow(mismatch) : !isAgreed(mismatch, agree));
    const measured = (mismatches: readonly Mismatch[]): FloatErrors | undefined =>
      (agree || standard !== "exact") && !onlyOverflow ? floatErrorsOf(reference, mismatches) : undefined;
    const plain = mismatchesOf(entry, outcome, after);
    if (!plain.some(counts)) return { verdict: "same", observed, errors: measured(plain) };

    const latitude = this.latitudeBeside(after);
    const before = this.withLeeway(latitude);
    const mismatches = this.mismatches(before, after);
    let wrong = mismatches.find((each) => counts(each) && !isOpen(each) && !isNear(each));
    if (wrong && standard !== "exact") wrong = this.beyondRange(before, counts);
    if (wrong) {
      const { leeway = 0, float } = wrong;
      const bound = standard !== "exact" && float ? `, where WGSL allows an error of ${leeway.toPrecision(2)}` : "";
      return { verdict: "differs", kind: "behaviour", message: wrong.describe() + bound, after };
    }
    const errors = measured(mismatches.filter((each) => !isOpen(each)));
    if (!mismatches.some((each) => counts(each) && isOpen(each))) return { verdict: "same", observed, errors };
    return { verdict: "inconclusive", reason: reasonFor(before, latitude), observed, errors };
  }

  /** A float that was only copied has no leeway yet, and may have been held as an f16 on its way. */
  private mismatches(before: Finished, after: Finished): Mismatch[] {
    const found = mismatchesOf(this.reference.entry, before, after);
    if (this.terms.standard !== "f16") return found;
    return found.map((each) =>
      each.float ? { ...each, leeway: (each.leeway ?? 0) + halvingError(each.float.before) } : each,
    );
  }

  /** WGSL lets operations be regrouped, even if a step then overflows or is flushed. This finds what that cannot explain. */
  private beyondRange(before: Finished, counts: (mismatch: Mismatch) => boolean): Mismatch | undefined {
    const after = this.runOutput({
      latitude: { floats: "flushed", outOfBounds: false, atomicOrder: false },
    }) as Finished;
    const hasOverflowed = ({ leewayAfter }: Mismatch): boolean =>
      leewayAfter === Infinity && after.observed?.overflows === true;
    return this.mismatches(before, after).find(
      (each) => counts(each) && !isOpen(each) && !isNear(each, each.leewayAfter) && !hasOverflowed(each),
    );
  }
}

export function compareRun(reference: Reference, output: Runnable, terms: Terms): Comparison {
  try {
    return new Judgement(reference, output, terms).verdict();
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    const isOurLimit = error.code === "unsupported" || error.code === "limit";
    if (isOurLimit) return { verdict: "inconclusive", reason: `the output cannot be run (${error.code})` };
    const message = `its output does not run on the same input: ${error.message}`;
    return { verdict: "differs", kind: "behaviour", message, after: undefined };
  }
}
