/** The pipelines for stages that are given together. Each is derived from the one for a single module. */
import type { Graph, Tree } from "@nanoshade/ir";
import { type ByStage, mapStages, type OnlyStageOption, treeStagesLanguage } from "@nanoshade/ir";
import { type AnyPass, type Pass, type Pipeline, pipelineOf } from "@nanoshade/pipeline";
import { type EntryPointsOption, graphStagesLanguage, readStages } from "@nanoshade/spirv";
import * as passes from "./passes.ts";

/** What `compile` takes for stages that are given together, beside its other options. */
export interface LinkOptions extends EntryPointsOption, OnlyStageOption {}

export type Linked<Out, Options> = Pipeline<ByStage<Uint32Array>, Out, Options & LinkOptions>;

function forEachStage(inner: Pass<Graph, Tree>): Pass<ByStage<Graph>, ByStage<Tree>> {
  return {
    name: "for-each-stage",
    summary: "Runs passes on each stage by itself",
    from: graphStagesLanguage,
    to: treeStagesLanguage,
    requires: [],
    removes: [],
    introduces: [],
    passes: [inner as AnyPass],
    transform: (stages, context) => mapStages(stages, (graph) => context.run(inner, graph)),
  };
}

/** The stages are apart until a single module would be cut down to one entry point, and one module from there on. */
function linking<Out, Options>({ passes: all }: Pipeline<Uint32Array, Out, Options>): Linked<Out, Options> {
  const [reading, selecting] = [passes.readSpirv, passes.selectEntryPoint].map((pass) => all.indexOf(pass));
  return pipelineOf<ByStage<Uint32Array>, Out, Options & LinkOptions>([
    readStages,
    forEachStage(pipelineOf(all.slice(reading + 1, selecting))),
    passes.mergeStages,
    ...all.slice(selecting + 1),
  ]).insertAfter(passes.splitIoBlocks, passes.checkStageInterface);
}

/** Makes a pipeline from SPIR-V to WGSL into one that links stages. */
export function linkingToWgsl<Options>(base: Pipeline<Uint32Array, string, Options>): Linked<string, Options> {
  return linking(base)
    .insertBefore(passes.separateBindings, passes.checkSharedResources)
    .insertAfter(passes.packIoComponents, passes.matchStageInterface)
    .insertBefore(passes.raiseEntryPointIo, passes.keepOnlyStage)
    .insertBefore(passes.raiseEntryPointIo, passes.nameEntryPoints)
    .insertBefore(passes.emitWgsl, passes.shareDeclarations);
}

/** Makes a pipeline from SPIR-V to SPIR-V into one that links stages. Vulkan needs nothing of them changed. */
export function linkingToSpirv<Options>(
  base: Pipeline<Uint32Array, Uint32Array, Options>,
): Linked<Uint32Array, Options> {
  return linking(base).insertAfter(passes.checkStageInterface, passes.keepOnlyStage);
}
