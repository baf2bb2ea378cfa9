import { LANGUAGES } from "@nanoshade/compiler";
import { type AnyPass, isPass, type Pass } from "@nanoshade/pipeline";
import { type AnyLanguage, isLanguage } from "@nanoshade/routes";
import { dialectOf } from "../dialect.ts";
import { constructsFor } from "./constructs.ts";
import { type CheckReport, shortfallOf } from "./evidence.ts";
import { ownPassesOf } from "./lead-up.ts";
import { requireKnownOptions } from "./option-keys.ts";
import { type CheckOptions, extentOf } from "./options.ts";
import { progressLineFor } from "./progress.ts";
import { CheckFailure, thrownFrom } from "./report.ts";
import { Search } from "./search.ts";
import type { Subject } from "./trial.ts";

/** Adds the languages that the pass and the programs are known to be in, less those that need no mention. */
function withOwnLanguages(
  pass: Subject & { readonly languages?: readonly AnyLanguage[] },
  options: CheckOptions,
): CheckOptions {
  const { languages = [], programs } = options;
  if (!Array.isArray(languages) || !languages.every(isLanguage))
    throw new TypeError("'languages' must be a list of what defineLanguage gives");
  const all = new Set<unknown>([...languages, ...(pass.languages ?? []), pass.from, pass.to, programs?.language]);
  const own = [...all].filter(isLanguage).filter((language) => !LANGUAGES.includes(language));
  const constructs = constructsFor(pass, options, own);
  return { ...options, constructs, languages: [...own, ...[dialectOf({ constructs }).language].filter(isLanguage)] };
}

/** What too little was shown of: a pipeline's one pass that is not shipped, or else the whole. */
function nameOfChecked(pass: AnyPass): string {
  const own = [...ownPassesOf(pass)];
  return own.length === 1 ? own[0].name : pass.name;
}

/** As `checkPass`, but it throws only at a fault, and leaves it to the caller to say whether enough was shown. */
export function searchForFault<In, Out, Options>(
  given: Pass<In, Out, Options>,
  givenOptions: CheckOptions<In, Out, Options> = {},
): CheckReport {
  if (!isPass(given)) throw new TypeError("checkPass needs a pass or a pipeline");
  const pass = given as unknown as Subject;
  requireKnownOptions(pass, givenOptions as CheckOptions);
  const options = withOwnLanguages(pass, givenOptions as CheckOptions);
  const line = options.onProgress ? undefined : progressLineFor(pass.name);
  try {
    return new Search(pass, options, extentOf(options), options.onProgress ?? line?.show).run();
  } finally {
    line?.clear();
  }
}

/**
 * Checks a pass, or a pipeline, on many programs: its output behaves as its input does, is valid and is the same each
 * time, its input is untouched, and the facts that it declares hold. Throws `CheckFailure`, whose message has a small
 * program that the pass breaks. It also throws if the pass changed too little, or if most runs were inconclusive.
 */
export function checkPass<In, Out, Options>(
  pass: Pass<In, Out, Options>,
  options: CheckOptions<In, Out, NoInfer<Options>> = {},
): CheckReport {
  try {
    const report = searchForFault(pass, options);
    const { mustChange = true, addedFunctions } = options;
    const shortfall = shortfallOf(
      nameOfChecked(pass),
      report,
      extentOf(options).effort,
      mustChange,
      Boolean(addedFunctions),
    );
    if (shortfall) throw new CheckFailure(shortfall.message, { pass: pass.name, kind: shortfall.kind });
    return report;
  } catch (error) {
    throw error instanceof CheckFailure ? thrownFrom(checkPass, error) : error;
  }
}
