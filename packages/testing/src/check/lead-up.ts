/** Brings a program to the language that a pass takes, without the facts that it cannot take. */

import * as compiler from "@nanoshade/compiler";
import { LANGUAGES } from "@nanoshade/compiler";
import {
  type AnyPass,
  CompositionError,
  factNamed,
  isPass,
  type Language,
  leavesOf,
  type Pass,
  pipelineOf,
} from "@nanoshade/pipeline";
import { type AnyLanguage, isLanguage, pipelineFor } from "@nanoshade/routes";

export interface Specimen {
  readonly language: Language<unknown>;
  readonly program: unknown;
}

type Needs = Pick<AnyPass, "name" | "requires" | "facts"> & { readonly from: { readonly name: string } };

/** Works a thing out once for each pass, and keeps it only as long as the pass lives. */
function perPass<Result>(compute: (pass: AnyPass) => Result): (pass: AnyPass) => Result {
  const results = new WeakMap<AnyPass, Result>();
  return (pass) => results.get(pass) ?? (results.set(pass, compute(pass)).get(pass) as Result);
}

export const asPipeline = perPass((pass) => pipelineOf([pass]));

interface Catalogue {
  /** The standard pipelines from one of the compiler's input languages to another. */
  readonly translations: readonly AnyPass[];
  /** Every shipped pass, in the order in which those use them. */
  readonly shipped: readonly AnyPass[];
}

let known: Catalogue | undefined;

function catalogue(): Catalogue {
  if (known) return known;
  const translations = [false, true].flatMap((optimize) =>
    LANGUAGES.flatMap((from) => LANGUAGES.filter((to) => to !== from).map((to) => pipelineFor({ from, to, optimize }))),
  );
  const shipped = new Set([
    ...translations.flatMap(leavesOf),
    ...(Object.values(compiler.passes) as unknown[]).filter(isPass),
  ]);
  known = { translations, shipped: [...shipped] };
  return known;
}

/** The passes of a pipeline that are not shipped. They are what a check of it is about. */
export const ownPassesOf = perPass((pass): ReadonlySet<AnyPass> => {
  const shipped = new Set(catalogue().shipped.flatMap(leavesOf));
  return new Set(leavesOf(pass).filter((leaf) => !shipped.has(leaf)));
});

/** The ways into and out of a language of the user's own: each end as a whole, and then its parts. */
function endsOf({ frontEnd, backEnd }: AnyLanguage): AnyPass[] {
  const writing =
    backEnd &&
    pipelineOf(
      [backEnd.lower, backEnd.write].filter(isPass).filter(({ from }) => from.name === backEnd.write.from.name),
    );
  const ends = [frontEnd?.read, writing].filter(isPass);
  return [...ends, ...ends.flatMap(leavesOf)];
}

/** The fewest passes that lead from one language to another. */
function crossings(from: string, goal: Needs, languages: readonly AnyLanguage[]): AnyPass[] {
  const passes = [...catalogue().shipped, ...languages.flatMap(endsOf)];
  const ways = new Map<string, AnyPass[]>([[from, []]]);
  for (const [language, way] of ways) {
    if (language === goal.from.name) return way;
    for (const pass of passes) {
      if (pass.from.name === language && !ways.has(pass.to.name)) ways.set(pass.to.name, [...way, pass]);
    }
  }
  throw new CompositionError(
    `no standard pass leads from ${from} to ${goal.from.name}, which '${goal.name}' takes: give 'languages', 'prepare' or 'programs'`,
  );
}

export function applyPass(pass: AnyPass, { program }: Specimen, options: unknown): Specimen {
  const whole = asPipeline(pass);
  return { language: whole.to, program: whole.run(program, options as object).output };
}

/** Removes what some passes require absent, as far as a pass on this language can, the earliest in the standard order first. */
function without(needs: readonly Needs[], start: Specimen, options: unknown): Specimen {
  const { name } = start.language;
  const facts = needs.flatMap((pass) => pass.requires.flatMap((fact) => factNamed(pass, start.language, fact) ?? []));
  if (facts.length === 0) return start;
  const removers = catalogue().shipped.filter(({ from, to }) => from.name === name && to.name === name);
  let specimen = start;
  // One pass may bring back what another removed, but not for ever.
  for (let round = 0; round < 4 * removers.length; round++) {
    const held = facts.filter((fact) => fact.holds(specimen.program));
    const remover = removers.find((pass) => held.some((fact) => fact.removedBy === pass.name));
    if (!remover) break;
    specimen = applyPass(remover, without([remover], specimen, options), options);
  }
  return specimen;
}

/** Does as little as it can, so that a pass sees as much of the language as it claims to take. */
export function bringTo(
  goal: Needs,
  start: Specimen,
  options: unknown,
  languages: readonly AnyLanguage[] = [],
): Specimen {
  const way = crossings(
    start.language.name,
    goal,
    isLanguage(start.language) ? [start.language, ...languages] : languages,
  );
  let specimen = start;
  for (let step = 0; ; step++) {
    specimen = without([...way.slice(step), goal], specimen, options);
    if (step === way.length) return specimen;
    specimen = applyPass(way[step], specimen, options);
  }
}

/** From each standard pipeline that has a pass of this name, the passes before it. */
const standardWaysTo = perPass((pass) =>
  catalogue().translations.flatMap((translation) => {
    const leaves = leavesOf(translation);
    const position = leaves.findIndex(({ name }) => name === leavesOf(pass)[0].name);
    return position > 0 ? [pipelineOf(leaves.slice(0, position)) as AnyPass] : [];
  }),
);

/** For an odd seed, a pass of a standard pipeline is given what it would get there, after all that come before it. */
export function leadUp(
  pass: Pass<unknown, unknown, never>,
  start: Specimen,
  seed: number,
  options: unknown,
  languages?: readonly AnyLanguage[],
): Specimen {
  const { name } = start.language;
  const ways = seed % 2 === 0 ? [] : standardWaysTo(pass);
  const way = ways.find(({ from }) => from.name === name) ?? (name === LANGUAGES[0].name ? ways[0] : undefined);
  return bringTo(pass, way ? applyPass(way, bringTo(way, start, options), options) : start, options, languages);
}
