/** Draws mutants of the shipped passes, and writes source in which each can be switched on. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { seedFor } from "../../packages/testing/src/random.ts";
import { REPOSITORY_ROOT } from "../../test/support/oracles.ts";

type Instrumented = Awaited<ReturnType<Instrumenter["instrument"]>>;
type Found = Instrumented["mutants"][number];

export interface Mutant {
  /** The same for as long as its file is. */
  readonly key: string;
  readonly file: string;
  readonly line: number;
  readonly kind: string;
  readonly original: string;
  readonly replacement: string;
  /** What switches it on in this sample's source. */
  readonly id: string;
}

export interface Sample {
  /** How many mutants there were to draw from. */
  readonly population: number;
  readonly mutants: readonly Mutant[];
  /** The text to load in place of a file's own. */
  readonly sources: ReadonlyMap<string, string>;
}

type Logger = ConstructorParameters<typeof Instrumenter>[0];

const silent = new Proxy({}, { get: () => () => false }) as Logger;

const read = (file: string): string => readFileSync(join(REPOSITORY_ROOT, file), "utf8");

function instrument(
  files: readonly string[],
  rangesIn: (file: string) => true | Found["location"][],
): Promise<Instrumented> {
  const inputs = files.map((name) => ({ name, content: read(name), mutate: rangesIn(name) }));
  return new Instrumenter(silent).instrument(inputs, { plugins: null, excludedMutations: [], ignorers: [] });
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 10);

const placeOf = ({ fileName, location, replacement }: Found): string =>
  JSON.stringify([fileName, location, replacement]);

function describe(found: Found): Mutant {
  const { fileName: file, location, mutatorName: kind, replacement, id } = found;
  const { start, end } = location;
  const text = read(file);
  const lines = text.split("\n").slice(start.line, end.line + 1);
  const after = lines[lines.length - 1].length - end.column;
  const original = lines.join("\n").slice(start.column, after > 0 ? -after : undefined);
  return { key: digest(placeOf(found) + text), file, line: start.line + 1, kind, original, replacement, id };
}

/** Every mutant is as likely as another, and a larger sample with the same seed starts with the smaller. */
export async function sampleMutants(files: readonly string[], count: number, seed: number): Promise<Sample> {
  const all = (await instrument(files, () => true)).mutants;
  const drawn = all
    .map((found) => ({ found, rank: seedFor(seed, placeOf(found)) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ found }) => found);
  // Switches slow a pass down, so only these get one.
  const switched = await instrument([...new Set(drawn.map(({ fileName }) => fileName))], (file) =>
    drawn.filter(({ fileName }) => fileName === file).map(({ location }) => location),
  );
  const byPlace = new Map(switched.mutants.map((found) => [placeOf(found), found]));
  return {
    population: all.length,
    mutants: drawn.map((found) => describe(byPlace.get(placeOf(found)) as Found)),
    sources: new Map(switched.files.map(({ name, content }) => [join(REPOSITORY_ROOT, name), content])),
  };
}
