import { type Tree, treeLanguage } from "@nanoshade/ir";
import { type AnyPass, pipelineOf, type RunResult } from "@nanoshade/pipeline";
import { type AnyLanguage, type CommonOptions, isStages, pipelineFor } from "@nanoshade/routes";
import { wgsl } from "@nanoshade/wgsl";

/** The pass that reads a language, if its Tree needs no porting, and so can be used as that of WGSL is. */
export function readingAsWritten({ frontEnd }: AnyLanguage): AnyPass | undefined {
  const isFinal = frontEnd?.isStrict && !frontEnd.lower && !frontEnd.setsConstants && frontEnd.read.to === treeLanguage;
  return isFinal ? frontEnd.read : undefined;
}

/** The Tree that `compile` would write as WGSL. It has that WGSL's bindings, and its spans are those of the original. */
export function readPorted(input: unknown, from: AnyLanguage, options: CommonOptions): RunResult<Tree> {
  const { passes } = pipelineFor({ from, to: wgsl, linked: isStages(input) });
  return pipelineOf<unknown, Tree>(passes.slice(0, -1)).run(input, options as object);
}
