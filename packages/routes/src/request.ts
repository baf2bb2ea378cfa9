/** What `compile`, `check` and `reflect` do first: they make sure of what they were asked. */

import { type OptionRules, requireOptionsIn } from "@nanoshade/pipeline";
import { languageFrom, languageOfInput } from "./inputs.ts";
import { type AnyLanguage, isLanguage } from "./language.ts";
import { type CommonOptions, withCommonOptions } from "./options.ts";

/** The options that choose languages. Each is a language, or the id of one that the caller need not import. */
export interface Choice {
  readonly from?: unknown;
  readonly to?: unknown;
}

export interface Languages {
  readonly from: AnyLanguage;
  readonly to: AnyLanguage | undefined;
}

/** Their values are checked where they are looked up. */
const CHOICE: OptionRules<Choice> = { from: () => {}, to: () => {} };

/** Gives a function that throws a `TypeError` at an option that none of these languages has, nor one that is chosen. */
export function optionCheckFor(known: readonly AnyLanguage[]): (options: unknown, owner: string) => void {
  const rules = withCommonOptions(CHOICE, ...known.map(({ options }) => options));
  return (options, owner) => {
    const { from, to }: Choice = Object(options);
    const others = [from, to].filter(isLanguage).filter((language) => !known.includes(language));
    requireOptionsIn(
      options,
      others.length === 0 ? rules : withCommonOptions(rules, ...others.map((each) => each.options)),
      owner,
    );
  };
}

/** Gives a function that checks an input and its options, and says which languages they ask for. */
export function requestsAmong(
  known: readonly AnyLanguage[],
): (input: unknown, options: Choice & CommonOptions, owner: string) => Languages {
  const requireOptions = optionCheckFor(known);
  return (input, options, owner) => {
    requireOptions(options, owner);
    const to = options.to === undefined ? undefined : languageFrom(options.to, known, "to");
    const candidates = options.from === undefined ? known : [languageFrom(options.from, known, "from")];
    return { from: languageOfInput(input, candidates, options), to };
  };
}
