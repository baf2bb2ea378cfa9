/** Decides which added constructs the programs of a check have. */
import { type AddedConstruct, isConstructFact } from "@nanoshade/extend";
import { definePass, graphLanguage, IR_FAMILY, type Rules } from "@nanoshade/ir";
import { type AnyPass, CompositionError, type Language, leavesOf, pipelineOf } from "@nanoshade/pipeline";
import type { AnyLanguage } from "@nanoshade/routes";
import { isExtendedWgsl } from "@nanoshade/wgsl";
import { dialectOf } from "../dialect.ts";
import type { CheckOptions } from "./options.ts";

function namedBy(pass: AnyPass): unknown[] {
  const only = ({ transform }: AnyPass): unknown => (transform as { rules?: Rules }).rules?.only;
  return [...(pass.facts ?? []), ...leavesOf(pass).map(only)];
}

/** Whether a program that has it could be given to these passes, in this order. */
function canTake(steps: readonly AnyPass[], construct: AddedConstruct): boolean {
  const from = steps[0].from as Language<unknown>;
  if (isExtendedWgsl(from)) return from.constructs.includes(construct);
  if (from.family !== IR_FAMILY || (from.name === graphLanguage.name && construct.partOf === "extended-structure"))
    return false;
  const lowered = steps.findIndex(({ removes }) => removes.includes(construct.name));
  const bringing = (language: Language<unknown>): AnyPass =>
    definePass({ name: "programs", from: language, introduces: [construct], run: (program) => program });
  try {
    for (const step of lowered < 0 ? steps : steps.slice(0, lowered + 1))
      pipelineOf([bringing(step.from as Language<unknown>), step]);
    return true;
  } catch (error) {
    if (error instanceof CompositionError) return false;
    throw error;
  }
}

/** Those that the pass, the options or their languages name, less those that the pass says it cannot take. */
export function constructsFor(
  pass: AnyPass,
  options: CheckOptions,
  languages: readonly AnyLanguage[],
): AddedConstruct[] {
  const steps = [...(options.prepare ?? []), pass];
  const named = [
    ...dialectOf(options).constructs,
    ...steps.flatMap(namedBy).filter(isConstructFact),
    ...languages.flatMap((language) => (isExtendedWgsl(language) ? language.constructs : [])),
  ];
  return [...new Set(named)].filter((construct) => canTake(steps, construct));
}
