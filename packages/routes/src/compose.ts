/** Composes a front end, the optimizer and a back end. */

import {
  type ByStage,
  type Graph,
  graphLanguage,
  graphStagesLanguage,
  mapStages,
  type Tree,
  treeStagesLanguage,
} from "@nanoshade/ir";
import { mergeStages } from "@nanoshade/link";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { selectEntryPoint, substituteOverrides } from "@nanoshade/overrides";
import {
  type AnyPass,
  isPass,
  type KeysOf,
  type Language,
  type Pass,
  type Pipeline,
  pipelineOf,
  requireKnownKeys,
} from "@nanoshade/pipeline";
import { inlinePointerLets } from "@nanoshade/pointers";
import { eliminateLabels } from "@nanoshade/structurize";
import { type AnyLanguage, isLanguage } from "./language.ts";
import type { CommonOptions } from "./options.ts";

/** What `pipelineFor` takes. */
export interface Route<From = AnyLanguage, To = AnyLanguage> extends Pick<CommonOptions, "optimize" | "minify"> {
  readonly from: From;
  readonly to: To;
  /** It takes a shader for each stage, and links them. */
  readonly linked?: boolean;
}

/** A pipeline that says which languages it is between, so that `checkPass` can run their programs. */
export interface RoutePipeline<In, Out, Options> extends Pipeline<In, Out, Options> {
  readonly languages: readonly AnyLanguage[];
}

/** The steps that need a Graph. They are given to a composer, so that a bundle which never makes one can leave them out. */
export interface GraphSteps {
  readonly graphToTree: AnyPass;
  readonly hoistLocals: AnyPass;
  readonly linearize: AnyPass;
  readonly optimize: AnyPass;
  readonly optimizeThroughGraph: AnyPass;
}

const ROUTE_KEYS: KeysOf<Route> = { from: true, to: true, optimize: true, minify: true, linked: true };

const isGraph = ({ name }: { readonly name: string }): boolean => name === graphLanguage.name;

export function frontEndOf({ name, frontEnd }: AnyLanguage): NonNullable<AnyLanguage["frontEnd"]> {
  if (!frontEnd) throw new TypeError(`${name} has no front end, so it cannot be read`);
  return frontEnd;
}

/** Makes a pass over stages of one that gives a Tree. */
export function forEachStage<In extends Graph | Tree, Options>(
  inner: Pass<In, Tree, Options>,
): Pass<ByStage<In>, ByStage<Tree>, Options> {
  return {
    name: "for-each-stage",
    summary: "Runs passes on each stage by itself",
    from: (isGraph(inner.from) ? graphStagesLanguage : treeStagesLanguage) as Language<ByStage<In>>,
    to: treeStagesLanguage,
    requires: [],
    removes: [],
    introduces: [],
    passes: [inner as AnyPass],
    transform: (stages, context) => mapStages(stages, (program) => context.run(inner, program)),
  };
}

/** As `readingOf`. `fromGraph` is needed only if the front end gives a Graph. */
export function readingWith(from: AnyLanguage, fromGraph: AnyPass | undefined, linked = false): AnyPass[] {
  const { read, readStages, setsConstants } = frontEndOf(from);
  const structuring =
    fromGraph && isGraph(read.to) ? [linked ? forEachStage(fromGraph as Pass<Graph, Tree>) : fromGraph] : [];
  const setting = setsConstants ? [] : [substituteOverrides];
  if (!linked) return [read, ...structuring, selectEntryPoint, ...setting];
  if (!readStages) throw new TypeError(`stages in ${from.name} cannot be linked`);
  return [readStages, ...structuring, mergeStages, ...setting];
}

/** A step, after the lowerings that it may count on. One runs only if the passes before can give what it removes. */
function prepared(before: readonly AnyPass[], step: AnyPass, last?: AnyPass): AnyPass[] {
  const added: AnyPass[] = [];
  const mayHold = (fact: string): boolean | undefined =>
    [...before, ...added]
      .findLast(({ removes, introduces }) => removes.includes(fact) || introduces.includes(fact))
      ?.introduces.includes(fact);
  for (const lowering of [inlinePointerLets, lowerShortCircuit, eliminateLabels, last].filter(isPass))
    if (lowering.removes.some((fact) => step.requires.includes(fact) && mayHold(fact))) added.push(lowering);
  return [...added, step];
}

function compose(route: Route, graphSteps: Partial<GraphSteps>): RoutePipeline<unknown, unknown, unknown> {
  const { from, to, linked } = route;
  if (!to.backEnd) throw new TypeError(`${to.name} has no back end, so it cannot be written`);
  if (linked && !to.backEnd.linked) throw new TypeError(`stages cannot be linked into ${to.name}`);
  const { graphToTree, hoistLocals, linearize, optimize, optimizeThroughGraph } = graphSteps;
  const backEnd = { ...to.backEnd, ...(linked && to.backEnd.linked) };
  const write = (route.minify && backEnd.minify) || backEnd.write;
  const { fromGraph = graphToTree } = backEnd;
  const { lower } = frontEndOf(from);
  const lowering = lower && from !== to ? [lower] : [];
  const reading = readingWith(from, fromGraph, linked).concat(lowering);
  // Stages have no facts of their own, and each has those of a shader that is read alone.
  const alone = linked ? readingWith(from, fromGraph).concat(lowering) : reading;
  const { legalize } = backEnd;
  const takesGraph = isGraph(write.from);
  const onTree = [
    ...(legalize && !frontEndOf(from).isStrict ? prepared(alone, legalize) : []),
    route.optimize && !takesGraph ? (backEnd.optimize ?? optimizeThroughGraph) : undefined,
    backEnd.lower,
  ].filter(isPass);
  const crossing = route.optimize ? optimize : linearize;
  const toGraph = takesGraph && crossing ? prepared([...alone, ...onTree], crossing, hoistLocals) : [];
  return Object.assign(pipelineOf([...reading, ...onTree, ...toGraph, write]), { languages: [from, to] });
}

/** Gives a `pipelineFor`. With no steps, it is only for languages that read and write a Tree, and does not optimize. */
export function composer(graphSteps: Partial<GraphSteps>): (route: Route) => RoutePipeline<unknown, unknown, unknown> {
  // Composing takes time, so each route is kept for as long as its languages live.
  const composed = new WeakMap<AnyLanguage, WeakMap<AnyLanguage, RoutePipeline<unknown, unknown, unknown>[]>>();
  return (route) => {
    requireKnownKeys(route, ROUTE_KEYS, "pipelineFor");
    const { from, to } = route;
    if (!isLanguage(from) || !isLanguage(to))
      throw new TypeError(
        "pipelineFor needs a language as 'from' and as 'to', such as wgsl from nanoshade/wgsl, and not a name",
      );
    const byTarget = composed.get(from) ?? new WeakMap();
    const variants: RoutePipeline<unknown, unknown, unknown>[] = byTarget.get(to) ?? [];
    if (variants.length === 0) composed.set(from, byTarget.set(to, variants));
    const variant = (route.optimize ? 1 : 0) + (route.minify ? 2 : 0) + (route.linked ? 4 : 0);
    variants[variant] ??= compose(route, graphSteps);
    return variants[variant];
  };
}
