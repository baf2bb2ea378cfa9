/** Where the programs that a pass is checked on come from. */

import type { Language } from "@nanoshade/pipeline";
import { dialectOf } from "./dialect.ts";
import { generateWgsl } from "./generate/program.ts";
import { type GeneratorOptions, validateGeneratorOptions } from "./generate/weights.ts";
import type { Palette } from "./scalars.ts";

/** A program to check. */
export interface Candidate<Program> {
  readonly program: Program;
  /** Smaller programs, the boldest first. Without it, the program is shrunk as WGSL. */
  shrink?(): Iterable<Candidate<Program>>;
}

/** Where a check gets the program for each seed. */
export interface ProgramSource<Program> {
  readonly language: Language<Program>;
  /** The kinds of input that suit these programs, which are used in turn. `edges` unless given. */
  readonly palettes?: readonly Palette[];
  /** One seed must always give the same program. */
  generate(seed: number): Candidate<Program>;
}

export function generatedWgsl(options: GeneratorOptions = {}): ProgramSource<string> {
  validateGeneratorOptions(options);
  return {
    language: dialectOf(options).language,
    palettes: [options.portable ? "exact" : "edges"],
    generate: (seed) => ({ program: generateWgsl(seed, options) }),
  };
}

/** Goes round a list, with fresh inputs each time. A real shader may loop as often as an input says, so some are mild. */
export function listedPrograms<Program>(
  language: Language<Program>,
  programs: readonly Program[],
): ProgramSource<Program> {
  if (programs.length === 0) throw new TypeError("the list of programs is empty");
  return { language, palettes: ["mild", "edges"], generate: (seed) => ({ program: programs[seed % programs.length] }) };
}
