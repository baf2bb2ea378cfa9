/** Tells which language a caller means, and checks that the input is in it. */

import { type ByStage, eachStage, STAGES, type Stage } from "@nanoshade/ir";
import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import { frontEndOf } from "./compose.ts";
import { type AnyLanguage, type InputKind, isLanguage, TEXT } from "./language.ts";
import type { LinkOptions } from "./options.ts";

/** Tells stages from a shader. A buffer or a promise is neither, and is told what a shader must be. */
export const isStages = (input: unknown): input is ByStage<unknown> =>
  Object.prototype.toString.call(input) === "[object Object]";

export const STAGE_KEYS: KeysOf<ByStage<never>> = { vertex: true, fragment: true, compute: true };

/** The language that an option gives, as a value or by its id. */
export function languageFrom(given: unknown, known: readonly AnyLanguage[], option: string): AnyLanguage {
  const language = isLanguage(given) ? given : known.find(({ id }) => id === given);
  if (language) return language;
  throw new TypeError(
    `'${option}' must be ${known.map(({ id }) => `"${id}"`).join(", ")} or a language, such as one that you import`,
  );
}

const inputOf = (language: AnyLanguage): InputKind => frontEndOf(language).input ?? TEXT;

/** The first of these languages that a shader can be in. `demand` starts the message if there is none. */
export function languageOf(shader: unknown, candidates: readonly AnyLanguage[], demand = "a shader"): AnyLanguage {
  const language = candidates.find((each) => inputOf(each).fits(shader));
  if (language) inputOf(language).require?.(shader);
  if (language) return language;
  throw new TypeError(`${demand} must be ${candidates.map((each) => inputOf(each).description).join(", or ")}`);
}

function languageOfStages(
  stages: ByStage<unknown>,
  candidates: readonly AnyLanguage[],
  options: LinkOptions,
): AnyLanguage {
  requireKnownKeys(stages, STAGE_KEYS, "a pipeline", "stage");
  const linkable = candidates.filter((each) => frontEndOf(each).readStages);
  if (linkable.length === 0) throw new TypeError(`stages in ${candidates[0].name} cannot be linked`);
  const given = eachStage(stages);
  if (given.length === 0) throw new TypeError("stages to link need a 'vertex', a 'fragment' or a 'compute'");
  const [language] = given.reduce(
    (left, [stage, shader]) => [languageOf(shader, left, `the ${stage} stage`)],
    linkable,
  );
  const isNamed = (stage: Stage): boolean => stage === options.onlyStage || options.entryPoints?.[stage] !== undefined;
  const absent = STAGES.find((stage) => stages[stage] === undefined && isNamed(stage));
  if (absent) throw new TypeError(`the options name the ${absent} stage, which is not given`);
  return language;
}

/** The language of a shader or of stages. Throws a `TypeError` if the input is neither, or does not go with the options. */
export function languageOfInput(input: unknown, candidates: readonly AnyLanguage[], options: LinkOptions): AnyLanguage {
  if (isStages(input)) return languageOfStages(input, candidates, options);
  if (!options.entryPoints && !options.onlyStage) return languageOf(input, candidates);
  const name = options.entryPoints ? "entryPoints" : "onlyStage";
  throw new TypeError(`'${name}' is for stages that are given together: for one shader, use 'entryPoint'`);
}

/** The stage that the name of a file shows, as `sky.frag` and `sky.frag.glsl` do. */
export function stageOfName(
  name: string,
  { stageExtensions = {} }: Pick<AnyLanguage, "stageExtensions">,
): Stage | undefined {
  const extensions = /(\.[^./\\]+)?(\.[^./\\]+)$/.exec(name.toLowerCase())?.slice(1).reverse() ?? [];
  const stages = extensions.map((given) => eachStage(stageExtensions).find(([, extension]) => extension === given));
  return stages.find(Boolean)?.[0];
}
