/** Makes a program of any language into something that the interpreter runs. */

import { LANGUAGES } from "@nanoshade/compiler";
import { type Prepared, type Program, prepare } from "@nanoshade/interpreter";
import { expandConstructs, graphLanguage, treeLanguage } from "@nanoshade/ir";
import { leavesOf, pipelineOf } from "@nanoshade/pipeline";
import { type AnyLanguage, isLanguage } from "@nanoshade/routes";
import type { Step } from "./contract.ts";
import { asPipeline } from "./lead-up.ts";
import type { CheckOptions } from "./options.ts";

export interface Runnable {
  /** Left out if an interpreter of the user's own runs it. */
  readonly program: Program | undefined;
  readonly prepared: Prepared;
}

export type Ways = Pick<CheckOptions, "languages" | "runnable"> & { readonly options?: unknown };
type Named = { readonly name: string };
type Way = (program: never) => Program | Prepared;

/** What is left of a language's front end once a program is in this form, such as the checks after parsing. */
function restOfFrontEnd({ name }: Named, { frontEnd }: AnyLanguage, options: unknown): Way | undefined {
  // Some text cannot be read without its options, such as its stage.
  const reading = !frontEnd?.isStrict && typeof options === "object" ? (options as object) : {};
  const steps = frontEnd ? asPipeline(frontEnd.read).passes : [];
  const start = steps.findIndex(({ from }) => from.name === name);
  return start < 0
    ? undefined
    : (program) => pipelineOf<unknown, Program>(steps.slice(start)).run(program, reading).output;
}

function wayToRun(form: Named, { languages = [], runnable: own = {}, options }: Ways): Way | undefined {
  if (Object.hasOwn(own, form.name)) return own[form.name];
  if (form.name === treeLanguage.name || form.name === graphLanguage.name) return (program) => program;
  for (const language of [...[form].filter(isLanguage), ...languages, ...LANGUAGES]) {
    const way = (language.name === form.name && language.runnable) || restOfFrontEnd(form, language, options);
    if (way) return way;
  }
  return undefined;
}

/**
 * The steps that follow the reading of a program, if there are any. A program that is run through its front end means what
 * that gives in the end, so what the front end has on the way, such as a Tree with no bindings yet, is not to be compared.
 */
export function afterReading(form: Named, steps: readonly Step[], { languages = [] }: Ways): readonly Step[] {
  const language = [...[form].filter(isLanguage), ...languages].find(({ name }) => name === form.name);
  if (!language?.frontEnd || language.frontEnd.isStrict || language.runnable) return steps;
  const reading = new Set<unknown>(leavesOf(language.frontEnd.read));
  const start = steps.findIndex(({ pass }) => !reading.has(pass));
  return start < 0 ? steps : steps.slice(start);
}

export const canRun = (form: Named, ways: Ways = {}): boolean => wayToRun(form, ways) !== undefined;

/** Throws `CompileError` at a program that its front end refuses. */
export function runnable(form: Named, given: unknown, ways: Ways = {}): Runnable {
  const way = wayToRun(form, ways);
  if (!way) {
    throw new TypeError(
      `there is no interpreter for ${form.name}: give its language in 'languages', or say how to run it with the option 'runnable'`,
    );
  }
  const program = way(given as never);
  if ("interfaceOf" in program) return { program: undefined, prepared: program };
  const plain = "language" in program ? expandConstructs(program) : program;
  return { program: plain, prepared: prepare(plain) };
}
