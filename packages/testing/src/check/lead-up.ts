/** Brings a program to the language that a pass takes, without the facts that it cannot take. */
import * as compiler from "@nanoshade/compiler";
import { type AnyPass, CompositionError, type Language, type Pass, pipelineOf } from "@nanoshade/pipeline";

export interface Specimen {
  readonly language: Language<unknown>;
  readonly program: unknown;
}

type Needs = Pick<AnyPass, "name" | "requires"> & { readonly from: { readonly name: string } };

const isPass = (value: unknown): value is AnyPass => typeof (value as AnyPass | undefined)?.transform === "function";

export const leavesOf = (pass: AnyPass): AnyPass[] => pass.passes?.flatMap(leavesOf) ?? [pass];

interface Catalogue {
  /** The standard pipelines from one of the compiler's input languages to another. */
  readonly translations: readonly AnyPass[];
  /** Every shipped pass, in the order in which those use them. */
  readonly shipped: readonly AnyPass[];
}

let known: Catalogue | undefined;

function catalogue(): Catalogue {
  if (known) return known;
  const isSource = ({ name }: { name: string }): boolean => name === "WGSL" || name === "SPIR-V";
  const translations = (Object.values(compiler) as unknown[])
    .filter(isPass)
    .filter(({ from, to }) => isSource(from) && isSource(to) && from.name !== to.name);
  const shipped = new Set([
    ...translations.flatMap(leavesOf),
    ...(Object.values(compiler.passes) as unknown[]).filter(isPass),
  ]);
  known = { translations, shipped: [...shipped] };
  return known;
}

/** The fewest passes that lead from one language to another. */
function crossings(from: string, goal: Needs): AnyPass[] {
  const ways = new Map<string, AnyPass[]>([[from, []]]);
  for (const [language, way] of ways) {
    if (language === goal.from.name) return way;
    for (const pass of catalogue().shipped) {
      if (pass.from.name === language && !ways.has(pass.to.name)) ways.set(pass.to.name, [...way, pass]);
    }
  }
  throw new CompositionError(
    `no standard pass leads from ${from} to ${goal.from.name}, which '${goal.name}' takes: give 'prepare' or 'programs'`,
  );
}

export function applyAll(passes: readonly AnyPass[], { language, program }: Specimen, options: unknown): Specimen {
  if (passes.length === 0) return { language, program };
  const all = pipelineOf(passes);
  if (all.from.name !== language.name) {
    throw new CompositionError(`the programs are ${language.name}, but '${passes[0].name}' takes ${all.from.name}`);
  }
  return { language: all.to, program: all.run(program, options as object).output };
}

/** Removes those of the facts that a pass on this language can, the earliest in the standard order first. */
function without(facts: readonly string[], start: Specimen, options: unknown): Specimen {
  const { facts: defined, name } = start.language;
  const removers = catalogue().shipped.filter(({ from, to }) => from.name === name && to.name === name);
  let specimen = start;
  // One pass may bring back what another removed, but not for ever.
  for (let round = 0; round < 4 * removers.length; round++) {
    const held = facts.filter((fact) => Object.hasOwn(defined, fact) && defined[fact].holds(specimen.program));
    const remover = removers.find((pass) => held.some((fact) => defined[fact].removedBy === pass.name));
    if (!remover) break;
    specimen = applyAll([remover], without(remover.requires, specimen, options), options);
  }
  return specimen;
}

/** Does as little as it can, so that a pass sees as much of the language as it claims to take. */
export function bringTo(goal: Needs, start: Specimen, options: unknown): Specimen {
  const way = crossings(start.language.name, goal);
  let specimen = start;
  for (let step = 0; ; step++) {
    const facts = [...way.slice(step), goal].flatMap(({ requires }) => requires);
    specimen = without(facts, specimen, options);
    if (step === way.length) return specimen;
    specimen = applyAll([way[step]], specimen, options);
  }
}

/** For an odd seed, a pass of a standard pipeline is given what it would get there, after all that come before it. */
export function leadUp(pass: Pass<unknown, unknown, never>, start: Specimen, seed: number, options: unknown): Specimen {
  const { name } = leavesOf(pass)[0];
  const homes = catalogue().translations.filter((each) => leavesOf(each).some((leaf) => leaf.name === name));
  const home = homes.find(({ from }) => from.name === start.language.name) ?? homes[0];
  const startsThere = start.language.name === "WGSL" || start.language.name === home?.from.name;
  if (seed % 2 === 0 || !home || !startsThere) return bringTo(pass, start, options);
  const leaves = leavesOf(home);
  const earlier = leaves.slice(
    0,
    leaves.findIndex((leaf) => leaf.name === name),
  );
  return bringTo(pass, applyAll(earlier, bringTo(home, start, options), options), options);
}
