/** The routes between any languages. */

import { hoistLocals } from "@nanoshade/hoist-locals";
import type { ByStage } from "@nanoshade/ir";
import { linearize } from "@nanoshade/linearize";
import type { AnyPass } from "@nanoshade/pipeline";
import { composer, type Route, type RoutePipeline, readingWith } from "./compose.ts";
import type { AnyLanguage, ShaderLanguage } from "./language.ts";
import { optimize, optimizeThroughGraph } from "./optimize.ts";
import type { CommonOptions } from "./options.ts";
import { graphToTree } from "./structuring.ts";

/** From a shader to a Tree that has the entry points and the constants that the caller asked for. */
export const readingOf = (from: AnyLanguage, fromGraph: AnyPass = graphToTree, linked = false): AnyPass[] =>
  readingWith(from, fromGraph, linked);

const compose = composer({ graphToTree, hoistLocals, linearize, optimize, optimizeThroughGraph });

/** The pipeline that `compile` runs from one language to another. */
export function pipelineFor<In, Out, FromOptions, ToOptions>(
  route: Route<ShaderLanguage<In, FromOptions, unknown>, ShaderLanguage<Out, ToOptions, unknown>> & {
    readonly linked: true;
  },
): RoutePipeline<ByStage<In>, Out, CommonOptions & FromOptions & ToOptions>;
export function pipelineFor<In, Out, FromOptions, ToOptions>(
  route: Route<ShaderLanguage<In, FromOptions, unknown>, ShaderLanguage<Out, ToOptions, unknown>> & {
    readonly linked?: false;
  },
): RoutePipeline<In, Out, CommonOptions & FromOptions & ToOptions>;
export function pipelineFor(route: Route): RoutePipeline<unknown, unknown, unknown>;
export function pipelineFor(route: Route): RoutePipeline<unknown, unknown, unknown> {
  return compose(route);
}
