import { type ByStage, eachStage, mapStages, type Tree } from "@nanoshade/ir";
import { type Diagnostic, isSource, type RunResult, requireKnownKeys, type Source } from "@nanoshade/pipeline";
import { diagnosticsOf, isStages, STAGE_KEYS, STAGE_NAMES } from "@nanoshade/routes";
import type { WgslCheckOptions } from "../check.ts";
import { wgslToTree } from "../front-end.ts";
import { checkPipelines, type LimitsOption, withPipelines } from "./check-pipelines.ts";
import { limitsFrom } from "./device-limits.ts";

/** Whether this is WGSL for each stage, as a render pipeline can have. */
const isWgslByStage = (input: unknown): input is ByStage<Source> =>
  isStages(input) &&
  Object.values(input).some(isSource) &&
  Object.values(input).every((each) => each === undefined || isSource(each));

/** Whether `check` is asked about pipelines as well as modules. */
export const asksOfPipelines = (input: unknown, options: LimitsOption): boolean =>
  options?.limits !== undefined || isWgslByStage(input);

/** `check` for WGSL with `limits`. A diagnostic in the text of one of several stages has that stage as its `file`. */
export function checkWgslPipelines(
  input: Source | ByStage<Source>,
  options: WgslCheckOptions & LimitsOption,
  requireCall: (source: unknown, options: object, owner: string) => unknown,
): Diagnostic[] {
  const { limits: given = "default", entryPoints, ...others } = options;
  const limits = limitsFrom(given);
  if (entryPoints !== undefined) STAGE_NAMES(entryPoints, "entryPoints");
  const read = (source: Source): RunResult<Tree> => wgslToTree.run(source, { target: options.target });
  if (!isWgslByStage(input)) {
    requireCall(input, others, "check");
    const { entryPoint, target } = options;
    return withPipelines(() => wgslToTree.run(input, { entryPoint, target }), options, limits);
  }
  requireKnownKeys(input, STAGE_KEYS, "a pipeline", "stage");
  for (const [, source] of eachStage(input)) requireCall(source, others, "check");
  return diagnosticsOf(() => {
    const runs = mapStages(input, (source, file) =>
      read(typeof source === "string" ? [{ file, text: source }] : source),
    );
    const ofPipelines = checkPipelines(
      mapStages(runs, ({ output }) => output),
      options,
      limits,
    );
    return { diagnostics: [...eachStage(runs).flatMap(([, { diagnostics }]) => diagnostics), ...ofPipelines] };
  });
}
