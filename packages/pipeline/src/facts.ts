import { type AnyPass, CompositionError, type Fact, type FactEntry, type Language, type Pass } from "./pass.ts";

type Contract = Pick<AnyPass, "requires" | "removes" | "introduces" | "facts" | "target">;
type AnyLanguage = Language<never> | Language<unknown>;
type Knowing = Pick<AnyPass, "facts">;

export const familyOf = ({ family, name }: AnyLanguage): string => family ?? name;

const carriedFact = ({ facts }: Knowing, language: AnyLanguage, name: string): Fact<never> | undefined =>
  facts?.find((fact) => fact.name === name && fact.family === familyOf(language));

/** What a name means to a pass, for programs of one language. */
export function factNamed<Program>(
  pass: Knowing,
  language: Language<Program>,
  name: string,
): FactEntry<Program> | undefined {
  const listed = Object.hasOwn(language.facts, name) ? language.facts[name] : undefined;
  const fact = (listed ?? carriedFact(pass, language, name)) as FactEntry<unknown> | undefined;
  const { forFacts } = language;
  return fact && forFacts ? { ...fact, holds: (program) => fact.holds(forFacts(program)) } : fact;
}

const required = new WeakMap<object, readonly unknown[]>();

/** The facts that a pass `requires`, in that order. They are asked for at every run, so they are looked up once. */
export function requiredFacts<In>(pass: Pass<In, unknown, never>): readonly FactEntry<In>[] {
  let facts = required.get(pass);
  if (!facts) {
    facts = pass.requires.map((name) => factNamed(pass, pass.from, name));
    required.set(pass, facts);
  }
  return facts as readonly FactEntry<In>[];
}

/** The names of all the facts that a pass knows of a language. */
export const factsKnownTo = ({ facts = [] }: Knowing, language: AnyLanguage): string[] => [
  ...Object.keys(language.facts),
  ...facts.filter(({ family }) => family === familyOf(language)).map(({ name }) => name),
];

function requireFactsOf(pass: AnyPass, language: AnyLanguage, names: readonly string[]): void {
  const unknown = names.find((name) => !factNamed(pass, language as Language<unknown>, name));
  if (unknown === undefined) return;
  const known = factsKnownTo(pass, language).join(", ") || "none";
  throw new TypeError(
    `pass '${pass.name}' names the fact '${unknown}', but the facts of ${language.name} are: ${known}`,
  );
}

/** Throws a `TypeError` at a fact that the pass's languages do not have, which nothing would ever check. */
export function requireKnownFacts(pass: AnyPass): void {
  requireFactsOf(pass, pass.from, pass.requires);
  requireFactsOf(pass, pass.to, pass.removes);
  requireFactsOf(pass, pass.to, pass.introduces);
}

/** Says why a pass cannot take a program that has a fact, and what to do about it. */
export function describeUnmet({ description, removedBy }: FactEntry<never>): string {
  const remedy = removedBy ? `: add '${removedBy}' before it` : "";
  return `cannot take a program that has ${description}${remedy}`;
}

/**
 * The last of some passes after which a fact may hold. One that reads another language cannot declare a fact that it
 * has never heard of, so it counts.
 */
function originOf({ name, partOf }: Fact<never>, passes: readonly AnyPass[]): AnyPass | undefined {
  for (const pass of passes.toReversed()) {
    if (partOf !== undefined && pass.removes.includes(partOf)) return undefined;
    if (pass.introduces.includes(name)) return pass;
    if (pass.removes.includes(name)) return undefined;
    if (familyOf(pass.from) === familyOf(pass.to)) continue;
    const isRuledOut = factNamed(pass, pass.to, name) || (partOf !== undefined && !pass.introduces.includes(partOf));
    return isRuledOut ? undefined : pass;
  }
  return undefined;
}

function requireNoOrigin({ name }: AnyPass, fact: FactEntry<never>, origin: AnyPass | undefined): void {
  if (origin) throw new CompositionError(`'${name}' ${describeUnmet(fact)} (it comes from '${origin.name}')`);
}

function gatherFacts(pass: AnyPass, facts: Fact<never>[]): void {
  for (const fact of pass.facts ?? []) {
    const namesake = facts.find(({ name, family }) => name === fact.name && family === fact.family);
    if (!namesake) facts.push(fact);
    else if (namesake !== fact) {
      throw new CompositionError(`'${pass.name}' and a pass before it know two different facts as '${fact.name}'`);
    }
  }
}

/** Checks that each pass can follow the one before it, and works out the contract of the whole sequence. */
export function composeContracts(passes: readonly AnyPass[]): Contract {
  const requires = new Set<string>();
  const removes = new Set<string>();
  const introducers = new Map<string, AnyPass>();
  const facts: Fact<never>[] = [];
  passes.forEach((pass, position) => {
    // A composed pass also names the facts of the languages inside it.
    if (!pass.passes) requireKnownFacts(pass);
    gatherFacts(pass, facts);
    const previous = passes[position - 1];
    if (previous && previous.to.name !== pass.from.name) {
      throw new CompositionError(
        `'${pass.name}' takes ${pass.from.name}, but '${previous.name}' before it gives ${previous.to.name}`,
      );
    }
    for (const name of pass.requires) {
      const carried = carriedFact(pass, pass.from, name);
      const origin = carried ? originOf(carried, passes.slice(0, position)) : introducers.get(name);
      requireNoOrigin(pass, carried ?? pass.from.facts[name], origin);
      for (const part of facts)
        if (part.partOf === name) requireNoOrigin(pass, part, originOf(part, passes.slice(0, position)));
      if (!removes.has(name)) requires.add(name);
    }
    for (const name of pass.removes) {
      removes.add(name);
      introducers.delete(name);
    }
    for (const name of pass.introduces) {
      removes.delete(name);
      introducers.set(name, pass);
    }
    // A fact that the output language has no notion of does not carry over.
    if (pass.from === pass.to) return;
    for (const name of introducers.keys()) if (!factNamed({ facts }, pass.to, name)) introducers.delete(name);
  });
  const target = passes.findLast((pass) => pass.target)?.target;
  return { requires: [...requires], removes: [...removes], introduces: [...introducers.keys()], facts, target };
}
