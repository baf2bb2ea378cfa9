/** Programs that were compiled apart, and are to be used together. */

import type { Language, Ledger } from "@nanoshade/pipeline";
import { STAGES, type Stage } from "./interface.ts";
import { graphLanguage, treeLanguage } from "./languages.ts";
import type { BindingSlot } from "./ledgers.ts";

/** Something for each of the stages that are linked. */
export type ByStage<Item> = { readonly [Key in Stage]?: Item };

/** The stages that are there, in the order of a pipeline. */
export const eachStage = <Item>(stages: ByStage<Item>): [Stage, Item][] =>
  STAGES.flatMap((stage): [Stage, Item][] => (stages[stage] === undefined ? [] : [[stage, stages[stage]]]));

export function mapStages<From, To>(stages: ByStage<From>, change: (item: From, stage: Stage) => To): ByStage<To> {
  return Object.fromEntries(eachStage(stages).map(([stage, item]) => [stage, change(item, stage)]));
}

/** The language of a program for each stage. */
export function stagesLanguage<Program>(language: Language<Program>): Language<ByStage<Program>> {
  return {
    name: `${language.name} stages`,
    facts: {},
    print: (stages) =>
      eachStage(stages)
        .map(([stage, program]) => `// ${stage}\n${language.print(program)}`)
        .join("\n"),
    verify: (stages) => void mapStages(stages, (program) => language.verify?.(program)),
  };
}

/** Each Tree has one entry point, which is of its stage. */
export const treeStagesLanguage = stagesLanguage(treeLanguage);

export interface EntryPointName {
  readonly stage: Stage;
  readonly name: string;
}

/** Records the name that each stage's entry point came with, and then each that it is given. */
export const entryPointNames: Ledger<EntryPointName> = { name: "entry point names" };

/** The option that keeps one of several linked stages. */
export interface OnlyStageOption {
  /** Write only this stage, as it must be to go with the others. */
  readonly onlyStage?: Stage;
}

/** Records the bindings that only the stages which were left out had. */
export const droppedBindings: Ledger<BindingSlot> = { name: "dropped bindings" };

export const graphStagesLanguage = stagesLanguage(graphLanguage);
