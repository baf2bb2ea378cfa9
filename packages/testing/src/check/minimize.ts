/** Makes a failing program smaller, and then its input. */

import { isBuffer, type Job } from "@nanoshade/interpreter";
import { CompileError, CompositionError, PassError } from "@nanoshade/pipeline";
import { wgslLanguage } from "@nanoshade/wgsl";
import { dialectOf } from "../dialect.ts";
import { shrinkWgsl } from "../shrink/shrink.ts";
import type { Candidate } from "../sources.ts";
import { applyPass, bringTo } from "./lead-up.ts";
import type { CheckOptions } from "./options.ts";
import type { Case, Failure, Trial } from "./trial.ts";

export interface Counterexample {
  readonly case: Case;
  readonly failure: Failure;
}

/** A smaller program must not trade the fault for another. Messages about a broken contract differ only in particulars. */
function isSameFault(a: Failure, b: Failure | undefined): b is Failure {
  const gist = ({ kind, message }: Failure): string =>
    kind === "contract" || kind === "refusal" ? message.split(":")[0] : "";
  return a.kind === b?.kind && a.pass === b.pass && gist(a) === gist(b);
}

type Extended = Pick<CheckOptions, "constructs">;

const isText = ({ language }: Case, options: Extended): boolean =>
  [wgslLanguage.name, dialectOf(options).language.name].includes(language.name);

export function asWgsl(given: Case, options: Extended = {}): string | undefined {
  if (isText(given, options)) return given.program as string;
  const { write } = dialectOf(options);
  try {
    return applyPass(write, bringTo(write, given, {}), {}).program as string;
  } catch (error) {
    if (error instanceof CompileError || error instanceof PassError || error instanceof CompositionError)
      return undefined;
    throw error;
  }
}

const MOST_HALVINGS = 6;

/** Zeroes as much of the input as the fault can do without. */
function withSimplestJob(failure: Failure): Failure {
  if (!failure.reference) return failure;
  let simplest = failure;
  let { job } = failure.reference;
  const keeps = (change: Job): boolean => {
    const again = failure.retry?.({ ...job, ...change });
    if (!isSameFault(failure, again)) return false;
    [simplest, job] = [again, { ...job, ...change }];
    return true;
  };
  if (job.workgroups) keeps({ workgroups: [1, 1, 1] });
  for (const key of Object.keys(job.invocations?.[0] ?? {})) {
    keeps({ invocations: job.invocations?.map(({ [key]: _, ...rest }) => rest) });
  }
  for (const [position, binding] of (job.bindings ?? []).entries()) {
    if (!isBuffer(binding)) continue;
    let bytes = binding.data as Uint8Array;
    const zero = (from: number, to: number, halvings: number): void => {
      const data = bytes.slice().fill(0, from * 4, to * 4);
      if (keeps({ bindings: job.bindings?.with(position, { ...binding, data }) })) bytes = data;
      else if (to - from > 1 && halvings < MOST_HALVINGS) {
        zero(from, (from + to) >> 1, halvings + 1);
        zero((from + to) >> 1, to, halvings + 1);
      }
    };
    zero(0, bytes.length >> 2, 0);
  }
  return simplest;
}

export function minimize(
  trial: Trial,
  candidate: Candidate<Case>,
  failure: Failure,
  attempts: number,
  { constructs }: Extended = {},
): Counterexample {
  const found = { case: candidate.program, failure };
  let smallest: Counterexample = found;
  let left = attempts;
  const stillFails = (given: Case): boolean => {
    left--;
    const again = trial.run(given).failure;
    if (!isSameFault(failure, again)) return false;
    smallest = { case: given, failure: again };
    return true;
  };
  for (let parent: Candidate<Case> | undefined = candidate; parent?.shrink; ) {
    const smaller: Iterable<Candidate<Case>> = parent.shrink();
    parent = undefined;
    for (const child of smaller) {
      if (left <= 0) break;
      if (!stillFails(child.program)) continue;
      parent = child;
      break;
    }
  }
  const isWgsl = isText(found.case, { constructs });
  const { language } = dialectOf({ constructs });
  const text = left > 0 && (isWgsl || !candidate.shrink) ? asWgsl(smallest.case, { constructs }) : undefined;
  const failsAsWgsl = (program: string): boolean => stillFails({ ...smallest.case, language, program });
  if (text !== undefined && (isWgsl || failsAsWgsl(text)))
    shrinkWgsl(text, failsAsWgsl, { staysValid: false, attempts: left, constructs });
  return attempts > 0 ? { ...smallest, failure: withSimplestJob(smallest.failure) } : smallest;
}
