/** The bridge to fast-check, in both directions. Nothing else imports it, so only those who use it pay to load it. */

import { LANGUAGES } from "@nanoshade/compiler";
import type { Job } from "@nanoshade/interpreter";
import type { Language } from "@nanoshade/pipeline";
import { languageOf } from "@nanoshade/routes";
import * as fc from "fast-check";
import { runnable } from "./check/runnable.ts";
import { dialectOf } from "./dialect.ts";
import { generateWgsl } from "./generate/program.ts";
import { type GeneratorOptions, validateGeneratorOptions } from "./generate/weights.ts";
import { generateJob } from "./inputs.ts";
import type { Palette } from "./scalars.ts";
import { isGrammatical } from "./shrink/read.ts";
import { isValidIn, shrinkingWgsl } from "./shrink/shrink.ts";
import type { Candidate, ProgramSource } from "./sources.ts";

/** Gives an arbitrary's values with the context that it needs to shrink them, which `fc.sample` would drop. */
class WithContext<Item> extends fc.Arbitrary<fc.Value<Item>> {
  private readonly inner: fc.Arbitrary<Item>;

  constructor(inner: fc.Arbitrary<Item>) {
    super();
    this.inner = inner;
  }

  generate(random: fc.Random): fc.Value<fc.Value<Item>> {
    return new fc.Value(this.inner.generate(random, undefined), undefined);
  }

  canShrinkWithoutContext(_value: unknown): _value is fc.Value<Item> {
    return false;
  }

  shrink(): fc.Stream<fc.Value<fc.Value<Item>>> {
    return fc.Stream.nil();
  }
}

/** Programs from a fast-check arbitrary, which also shrinks them. `build` makes a program of each of its values. */
export function programsFrom<Program>(
  language: Language<Program>,
  arbitrary: fc.Arbitrary<Program>,
): ProgramSource<Program>;
export function programsFrom<Program, Recipe>(
  language: Language<Program>,
  arbitrary: fc.Arbitrary<Recipe>,
  build: (recipe: Recipe) => Program,
): ProgramSource<Program>;
export function programsFrom<Program, Recipe>(
  language: Language<Program>,
  arbitrary: fc.Arbitrary<Recipe>,
  build = (recipe: Recipe) => recipe as unknown as Program,
): ProgramSource<Program> {
  const candidate = ({ value, context }: fc.Value<Recipe>): Candidate<Program> => ({
    program: build(value),
    shrink: () => arbitrary.shrink(value, context).map(candidate),
  });
  const values = new WithContext(arbitrary);
  return { language, generate: (seed) => candidate(fc.sample(values, { seed, numRuns: 1 })[0]) };
}

class WgslPrograms extends fc.Arbitrary<string> {
  private readonly options: GeneratorOptions;

  constructor(options: GeneratorOptions) {
    super();
    this.options = options;
  }

  generate(random: fc.Random): fc.Value<string> {
    return new fc.Value(generateWgsl(random.nextInt(0, 2 ** 31 - 1), this.options), undefined);
  }

  canShrinkWithoutContext(value: unknown): value is string {
    return typeof value === "string" && isGrammatical(value, dialectOf(this.options));
  }

  /** fast-check asks for the shrinks of a value only once that has failed, so the context is the search that led to it. */
  shrink(value: string, context: unknown): fc.Stream<fc.Value<string>> {
    const search = (context as { versions?: ReturnType<typeof shrinkingWgsl> } | undefined) ?? {};
    const versions = search.versions ?? shrinkingWgsl(value, this.options);
    const dialect = dialectOf(this.options);
    // A search can be resumed only once.
    search.versions = undefined;
    function* smaller(): Generator<fc.Value<string>> {
      for (let next = versions.next(true); !next.done; next = versions.next(false)) {
        if (isValidIn(dialect, next.value)) yield new fc.Value(next.value, { versions });
      }
    }
    return new fc.Stream(smaller());
  }
}

/** Valid WGSL modules, for properties of your own. They shrink structurally, and stay valid. */
export function wgslPrograms(options: GeneratorOptions = {}): fc.Arbitrary<string> {
  validateGeneratorOptions(options);
  return new WgslPrograms(options);
}

/** Jobs for an entry point of a shader, in the interpreter's form. The name may be left out if there is only one. */
export function jobsFor(
  shader: string | Uint32Array,
  entryPoint?: string,
  palette: Palette = "edges",
): fc.Arbitrary<Job> {
  const { program, prepared } = runnable(languageOf(shader, LANGUAGES), shader);
  const entry = prepared.interfaceOf(entryPoint);
  return fc.noShrink(fc.noBias(fc.nat())).map((seed) => generateJob(program, entry, seed, palette));
}
