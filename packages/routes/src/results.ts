/** What the results of several back ends have in common. */

import { type ByStage, entryPointNames, type Stage } from "@nanoshade/ir";
import { CompileError, type Diagnostic, type RunResult } from "@nanoshade/pipeline";
import type { LinkOptions } from "./options.ts";

/** What `compile` adds to its result for stages that are given together. */
export interface LinkResult {
  /** The name that each stage's entry point has in the output. */
  readonly entryPoints: ByStage<string>;
}

/** The names that the entry point of each stage in the output has had, in order. */
export function namesByStage({ recorded }: RunResult<unknown>, { onlyStage }: LinkOptions): ByStage<string[]> {
  const names: Partial<Record<Stage, string[]>> = {};
  for (const { stage, name } of recorded(entryPointNames))
    if (stage === (onlyStage ?? stage)) names[stage] = [...(names[stage] ?? []), name];
  return names;
}

/** Adds a field that is worked out when it is first read. It is enumerable, so a copy or JSON has it too. */
export function withLazy<Result extends object, Key extends string, Value extends object>(
  result: Result,
  key: Key,
  workOut: () => Value,
): Result & Readonly<Record<Key, Value>> {
  let value: Value | undefined;
  const get = (): Value => (value ??= workOut());
  return Object.defineProperty(result, key, { get, enumerable: true, configurable: true }) as Result &
    Record<Key, Value>;
}

/** The diagnostics of something that may find a shader invalid, whether it does or not. */
export function diagnosticsOf(work: () => { readonly diagnostics: Diagnostic[] }): Diagnostic[] {
  try {
    return work().diagnostics;
  } catch (error) {
    if (error instanceof CompileError) return [...error.diagnostics];
    throw error;
  }
}
