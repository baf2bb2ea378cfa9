/** What the result of linking says beyond that of one module. */

import type { MovedBinding, Stage } from "@nanoshade/ir";
import { type ByStage, droppedBindings, eachStage, entryPointNames, mapStages } from "@nanoshade/ir";
import type { RunResult } from "@nanoshade/pipeline";
import type { Renaming } from "@nanoshade/wgsl";
import type { LinkOptions } from "./linked-pipelines.ts";

/** What `compile` adds to its result for stages that are given together. */
export interface LinkResult {
  /** The name that each stage's entry point has in the output. */
  readonly entryPoints: ByStage<string>;
}

type Run = Pick<RunResult<unknown>, "recorded">;

/** The names that the entry point of each stage in the output has had, in order. */
function namesByStage({ recorded }: Run, { onlyStage }: LinkOptions): ByStage<string[]> {
  const names: Partial<Record<Stage, string[]>> = {};
  for (const { stage, name } of recorded(entryPointNames))
    if (stage === (onlyStage ?? stage)) names[stage] = [...(names[stage] ?? []), name];
  return names;
}

export const linkedSpirv = (run: Run, options: LinkOptions): LinkResult => ({
  entryPoints: mapStages(namesByStage(run, options), ([name]) => name),
});

interface Moves {
  readonly renamed: Renaming[];
  readonly bindings: MovedBinding[];
}

/** An entry point may be renamed after its stage, and then again by the printer. The host hears of it once. */
export function linkedWgsl(run: Run, { renamed, bindings }: Moves, options: LinkOptions): LinkResult & Moves {
  const printed = (name: string): string =>
    renamed.find(({ kind, from }) => kind === "entry-point" && from === name)?.to ?? name;
  const renamings = mapStages(
    namesByStage(run, options),
    (names): Renaming => ({ kind: "entry-point", from: names[0], to: printed(names[names.length - 1]) }),
  );
  const dropped = new Set(run.recorded(droppedBindings).map(({ group, binding }) => `${group} ${binding}`));
  return {
    entryPoints: mapStages(renamings, ({ to }) => to),
    renamed: [
      ...eachStage(renamings).flatMap(([, renaming]) => (renaming.from === renaming.to ? [] : [renaming])),
      ...renamed.filter(({ kind }) => kind !== "entry-point"),
    ],
    bindings: bindings.filter(({ to }) => !dropped.has(`${to.group} ${to.binding}`)),
  };
}
