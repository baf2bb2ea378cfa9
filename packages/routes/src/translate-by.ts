import type { Route, RoutePipeline } from "./compose.ts";
import { isStages } from "./inputs.ts";
import type { Circumstances, CompileResult } from "./language.ts";
import type { CommonOptions } from "./options.ts";
import type { Languages } from "./request.ts";

/** Runs the route for a request, and gives what its back end and its front end make of that. */
export function translateBy(
  pipelineFor: (route: Route) => RoutePipeline<unknown, unknown, unknown>,
  input: unknown,
  { from, to }: Languages,
  options: CommonOptions,
): CompileResult<unknown> {
  if (!to) throw new TypeError(`compile needs the option 'to', such as "wgsl"`);
  const { optimize, minify } = options;
  const isLinked = isStages(input);
  const run = pipelineFor({ from, to, optimize, minify, linked: isLinked }).run(input, options as object);
  const circumstances: Circumstances<unknown> = { options, isLinked, isLegalized: !from.frontEnd?.isStrict };
  const written = to.backEnd?.result?.(run as never, circumstances as never) as CompileResult<unknown> | undefined;
  // A copy would work out the fields that the back end left for when they are read.
  return Object.assign(written ?? { output: run.output, diagnostics: run.diagnostics }, from.frontEnd?.result?.(run));
}
