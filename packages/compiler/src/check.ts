import type { ByStage } from "@nanoshade/ir";
import { type Diagnostic, isPass, isSource, pipelineOf, type Source } from "@nanoshade/pipeline";
import { type Choice, diagnosticsOf, isStages, readingOf, translate } from "@nanoshade/routes";
import {
  asksOfPipelines,
  asPipeline,
  checkWgslPipelines,
  diagnose,
  type LimitsOption,
  limitsFrom,
  wgsl,
  withoutLimits,
  withPipelines,
} from "@nanoshade/wgsl";
import type { From, Given, Shader, ShaderOptions, Stages } from "./compile-options.ts";
import { request } from "./languages.ts";
import { readPorted } from "./read-ported.ts";

/**
 * Says what is wrong with a shader: it is valid if no diagnostic is an error. It never throws at a bad shader.
 * With `entryPoint`, it also reports what choosing it would, and with `limits`, what creating each pipeline would.
 * For a language other than WGSL, it says whether the shader can become WGSL, and for stages, whether they can also
 * be linked.
 */
export function check(input: Shader | Stages | ByStage<Source>, options?: ShaderOptions & LimitsOption): Diagnostic[];
export function check<Text, Options>(
  input: NoInfer<Given<Text> | ByStage<Given<Text>>>,
  options: From<Text, Options> & LimitsOption,
): Diagnostic[];
export function check(input: unknown, given: ShaderOptions & Choice & LimitsOption = {}): Diagnostic[] {
  const isWgsl =
    [undefined, wgsl, wgsl.id].includes(given?.from as string) &&
    (isStages(input) ? Object.values(input) : [input]).some(isSource);
  if (isWgsl && asksOfPipelines(input, given)) return checkWgslPipelines(input as Source, given, request);
  const options = withoutLimits(given);
  const { from } = request(input, options, "check");
  if (from === wgsl) return diagnose(input as Source, options);
  if (given.limits !== undefined)
    return withPipelines(() => readPorted(input, from, options), {}, limitsFrom(given.limits));
  const { lower, isStrict } = from.frontEnd ?? {};
  // An extended language may have a construct that nothing lowers yet.
  if (isStrict && !isStages(input)) {
    const reading = pipelineOf([...readingOf(from), lower].filter(isPass));
    return diagnosticsOf(() => reading.run(input, asPipeline(options) as object));
  }
  return diagnosticsOf(() => translate(input, { from, to: wgsl }, options));
}
