/** Runs a pass's output on a job that was made for its input. */
import { renamings, specializationConstants } from "@nanoshade/compiler";
import {
  type Binding,
  type Finished,
  isBuffer,
  isTexture,
  type Job,
  type Outcome,
  type Slot,
  sameSlot,
} from "@nanoshade/interpreter";
import type { RunResult } from "@nanoshade/pipeline";
import { generateJob } from "../inputs.ts";
import type { Departures } from "./departures.ts";
import type { Runnable } from "./runnable.ts";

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
export function runDeparted(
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
  const { schedule, probe } = job;
  const outcome = output.prepared.run({ ...renamed(adapted, output, result), schedule, probe });
  return outcome.status === "finished"
    ? { ...undo.reduce((mapped, step) => step(mapped), outcome), observed: outcome.observed }
    : outcome;
}
