/** Runs one job on a pass's input and on its output. */
import { renamings, specializationConstants } from "@nanoshade/compiler";
import {
  type Binding,
  type Finished,
  type Interface,
  isBuffer,
  isTexture,
  type Job,
  type Outcome,
  type ReportKind,
  RunError,
  type Slot,
  sameSlot,
} from "@nanoshade/interpreter";
import type { RunResult } from "@nanoshade/pipeline";
import { generateJob } from "../inputs.ts";
import { findDifference, within } from "./compare.ts";
import type { Departures } from "./departures.ts";
import type { Runnable } from "./runnable.ts";

export type Comparison =
  | { readonly verdict: "same" }
  | { readonly verdict: "inconclusive"; readonly reason: string }
  | { readonly verdict: "differs"; readonly message: string; readonly after: Outcome | undefined };

/** A finished run of the program that went in. */
export interface Reference {
  readonly runnable: Runnable;
  readonly entry: Interface;
  readonly job: Job;
  readonly outcome: Finished;
}

/** A program that takes this much longer than its original is held not to end. */
const patience = (instructions: number): number => instructions * 100 + 2_000_000;

const LEFT_OPEN: Partial<Record<ReportKind, string>> = {
  "non-finite": "the results differ after a NaN or an infinity",
  "invalid-view": "the results differ after a view that does not fit its buffer",
  "data-race": "the results differ after a data race",
  "inactive-invocation": "the results differ after a read from an inactive invocation",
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

/** Follows the ids and the names that the standard ledgers say were given to overrides and entry points. */
function renamed(job: Job, { prepared }: Runnable, { recorded }: RunResult<unknown>): Job {
  const constants = { ...job.constants };
  let { entryPoint } = job;
  for (const { name, id } of recorded(specializationConstants)) {
    if (Object.hasOwn(constants, name)) constants[id] ??= constants[name];
  }
  for (const { kind, from, to } of recorded(renamings)) {
    if (kind === "override" && Object.hasOwn(constants, from)) constants[to] = constants[from];
    const isThere = prepared.entryPoints.some(({ name }) => name === to);
    if (kind === "entry-point" && from === job.entryPoint && isThere) entryPoint = to;
  }
  return { ...job, constants, entryPoint };
}

function zeroed(binding: Binding): Binding {
  if (isBuffer(binding)) return { ...binding, data: new Uint8Array(binding.data.byteLength) };
  return isTexture(binding) ? { ...binding, levels: binding.levels.map((level) => level.map(() => 0)) } : binding;
}

/** Zeros for resources that a pass added. The output tells their sizes, under the slots that `endsAt` gives. */
function addedBindings(slots: readonly Slot[], endsAt: (slot: Slot) => Slot, output: Runnable, job: Job): Binding[] {
  const { bindings = [] } = generateJob(output.program, output.prepared.interfaceOf(job.entryPoint), 0, "mild");
  return slots.flatMap((slot) =>
    bindings.filter((binding) => sameSlot(endsAt(slot), binding)).map((binding) => ({ ...zeroed(binding), ...slot })),
  );
}

/** Runs the output on what the job has become, and gives its results in the terms of the input. */
function runDeparted(
  output: Runnable,
  job: Job,
  departures: readonly Departures[],
  result: RunResult<unknown>,
): Outcome {
  let adapted = job;
  const undo: ((outcome: Finished) => Finished)[] = [];
  for (const [i, { rebinds, inputs, outputs, adds }] of departures.entries()) {
    if (rebinds) {
      const moves = (adapted.bindings ?? []).map((from) => ({
        from,
        to: rebinds({ group: from.group, binding: from.binding }, result),
      }));
      adapted = { ...adapted, bindings: moves.map(({ from, to }) => ({ ...from, ...to })) };
      const back = <Item extends Slot>(items: readonly Item[]): Item[] =>
        items.flatMap((item) => {
          const from = moves.find((move) => sameSlot({ ...move.from, ...move.to }, item))?.from;
          return from ? [{ ...item, group: from.group, binding: from.binding }] : [];
        });
      undo.unshift((outcome) => ({ ...outcome, buffers: back(outcome.buffers), textures: back(outcome.textures) }));
    }
    if (adds) {
      const later = departures.slice(i + 1);
      const endsAt = (slot: Slot): Slot => ({
        ...slot,
        ...later.reduce((at, each) => each.rebinds?.(at, result) ?? at, slot),
      });
      const added = addedBindings(adds, endsAt, output, renamed(adapted, output, result));
      adapted = { ...adapted, bindings: [...(adapted.bindings ?? []), ...added] };
    }
    if (inputs) adapted = inputs(adapted, result);
    if (outputs) undo.unshift((outcome) => outputs(outcome, result));
  }
  const outcome = output.prepared.run(renamed(adapted, output, result));
  return outcome.status === "finished" ? undo.reduce((mapped, step) => step(mapped), outcome) : outcome;
}

/** Why a correct pass might give another result for this run, if it might. */
function excuseFor({ runnable, job }: Reference, outOfBounds: boolean): string | undefined {
  const { reports } = runnable.prepared.run({ ...job, detectRaces: true });
  const excuses = {
    ...LEFT_OPEN,
    "out-of-bounds": outOfBounds ? "the results differ after an access out of bounds" : undefined,
  };
  return reports.map(({ kind }) => excuses[kind]).find(Boolean);
}

export function compareRun(
  reference: Reference,
  output: Runnable,
  departures: readonly Departures[],
  result: RunResult<unknown>,
): Comparison {
  const { entry, job, outcome: before } = reference;
  let after: Outcome;
  try {
    after = runDeparted(output, { ...job, fuel: patience(before.instructions) }, departures, result);
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    const isOurLimit = error.code === "unsupported" || error.code === "limit";
    if (isOurLimit) return { verdict: "inconclusive", reason: `the output cannot be run (${error.code})` };
    return {
      verdict: "differs",
      message: `its output does not run on the same input: ${error.message}`,
      after: undefined,
    };
  }
  const tolerances = departures.flatMap(({ tolerance }) => tolerance ?? []);
  const total = (key: "absolute" | "relative"): number => tolerances.reduce((sum, each) => sum + (each[key] ?? 0), 0);
  const agree =
    tolerances.length > 0 ? within({ absolute: total("absolute"), relative: total("relative") }) : undefined;
  const message =
    after.status === "finished"
      ? findDifference(entry, before, after, agree)
      : after.status === "trapped"
        ? `its output has undefined behaviour: ${after.message}`
        : `its output does not end within ${after.instructions} instructions, where its input took ${before.instructions}`;
  if (message === undefined) return { verdict: "same" };
  const reason = excuseFor(reference, after.status === "finished" && departures.some(({ outOfBounds }) => outOfBounds));
  return reason ? { verdict: "inconclusive", reason } : { verdict: "differs", message, after };
}
