/** Reports what WebGPU would say when pipelines are made of valid modules. */

import { type ByStage, eachStage, STAGES, type Stage, type Tree } from "@nanoshade/ir";
import { keyOf, selectEntryPoint, substituteOverrides } from "@nanoshade/overrides";
import { CompileError, type Diagnostic, pipeline, type RunResult } from "@nanoshade/pipeline";
import { type CommonOptions, diagnosticsOf } from "@nanoshade/routes";
import { checkDeviceLimits } from "./check-device-limits.ts";
import { checkStagesMatch } from "./check-stages-match.ts";
import type { DeviceLimits, Limits } from "./device-limits.ts";

/** The option that asks `check` about pipelines. */
export interface LimitsOption {
  /** A device's `limits`, or `"default"` for those that every device has. */
  readonly limits?: DeviceLimits | "default";
}

type Choices = Pick<CommonOptions, "entryPoint" | "entryPoints" | "constants">;

const specialize = pipeline(selectEntryPoint, substituteOverrides);
const withinLimits = pipeline(checkDeviceLimits);
const matching = pipeline(checkStagesMatch);

/** The names of the entry points of one stage that the options ask about. */
function chosenIn(
  { functions }: Tree,
  stage: Stage,
  { entryPoint, entryPoints }: Choices,
  isNeeded: boolean,
): string[] {
  const all = functions.filter((fn) => fn.entryPoint?.stage === stage).map(({ name }) => name);
  const wanted = entryPoints?.[stage];
  if (wanted === undefined ? isNeeded && all.length === 0 : !all.includes(wanted)) {
    const message = `there is no ${stage} entry point${wanted === undefined ? "" : ` '${wanted}'`}`;
    throw new CompileError([
      { severity: "error", code: "entry-point", message, line: 0, column: 0, offset: 0, length: 0, notes: [] },
    ]);
  }
  if (wanted !== undefined) return [wanted];
  return entryPoints && !isNeeded ? [] : all.filter((name) => name === (entryPoint ?? name));
}

/** Each module takes the constants that it has. One that none has is given to all, and so is reported. */
function constantsFor(tree: Tree, all: readonly Tree[], { constants = {} }: Choices): Record<string, number> {
  const has = ({ overrides }: Tree, key: string): boolean => overrides.some((override) => keyOf(override) === key);
  return Object.fromEntries(
    Object.entries(constants).filter(([key]) => has(tree, key) || !all.some((each) => has(each, key))),
  );
}

/** Takes one module, or one for each stage. Two stages are matched if there is just one of each to choose. */
export function checkPipelines(modules: Tree | ByStage<Tree>, choices: Choices, limits: Limits): Diagnostic[] {
  const isOne = "functions" in modules;
  const given = isOne ? STAGES.map((stage): [Stage, Tree] => [stage, modules]) : eachStage(modules);
  const trees = given.map(([, tree]) => tree);
  const diagnostics: Diagnostic[] = [];
  const note = (work: () => { readonly diagnostics: Diagnostic[] }): void => {
    for (const each of diagnosticsOf(work)) diagnostics.push(each);
  };
  const sole: Partial<Record<Stage, Tree>> = {};
  for (const [stage, tree] of given) {
    const names = chosenIn(tree, stage, choices, !isOne);
    for (const entryPoint of names) {
      note(() => {
        const { output } = specialize.run(tree, { entryPoint, constants: constantsFor(tree, trees, choices) });
        if (names.length === 1) sole[stage] = output;
        return withinLimits.run(output, { limits });
      });
    }
  }
  const { vertex, fragment } = sole;
  if (vertex && fragment) note(() => matching.run(fragment, { vertex }));
  // Entry points that share a variable would each report it.
  return [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()];
}

/** The diagnostics of reading a shader, and if it is valid, those of its pipelines. */
export function withPipelines(read: () => RunResult<Tree>, choices: Choices, limits: Limits): Diagnostic[] {
  return diagnosticsOf(() => {
    const { output, diagnostics } = read();
    return { diagnostics: [...diagnostics, ...checkPipelines(output, choices, limits)] };
  });
}

/** Only `check` has the option, so that `compile` does not ignore it in silence. */
export function withoutLimits<Options extends LimitsOption>(options: Options): Omit<Options, "limits"> {
  if (!Object.hasOwn(Object(options), "limits")) return options;
  const { limits, ...others } = options;
  return others;
}
