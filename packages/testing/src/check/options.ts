import type { Prepared, Program } from "@nanoshade/interpreter";
import { type AnyPass, type KeysOf, type RunResult, requireKnownKeys } from "@nanoshade/pipeline";
import type { AnyLanguage } from "@nanoshade/routes";
import type { GeneratorOptions } from "../generate/weights.ts";
import type { ProgramSource } from "../sources.ts";
import type { AddedFunctionProperty } from "./added-functions.ts";
import type { JudgingOptions } from "./judging.ts";

/** The run that options are wanted for. The passes that only prepare a program are given no entry point or constants. */
export interface Occasion {
  readonly seed: number;
  readonly entryPoint?: string;
  readonly constants?: Readonly<Record<string, number>>;
}

/** How far a check has got. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** A shader of your own. With a name, a failure says where it came from. It is WGSL or SPIR-V unless it says otherwise. */
export type Example =
  string | Uint32Array | { readonly name: string; readonly shader: unknown; readonly language?: AnyLanguage };

/** What `checkPass` takes. Every option has a default. */
export interface CheckOptions<In = unknown, Out = unknown, Options = unknown> extends GeneratorOptions, JudgingOptions {
  /** In any language. Generated WGSL unless given. */
  readonly programs?: ProgramSource<unknown>;
  /** Shaders of your own, as WGSL or SPIR-V, which are tried first. Their expressions and their mutants are tried too. */
  readonly examples?: readonly Example[];
  /** Passes to run on each program first. Standard passes still fill any gap in languages or facts. */
  readonly prepare?: readonly AnyPass[];
  /** One program is tried for each of `runs` seeds, from `seed` up. 300 and 0 unless given. */
  readonly runs?: number;
  readonly seed?: number;
  /** Scales all the work of a check, and `runs` unless that is given. It is `runs / 300`, up to 1, unless given. */
  readonly effort?: number;
  /** How many jobs each entry point is run on. Unless given: 2, or more for an example or a program that the sweep found. */
  readonly inputs?: number;
  /** The most instructions that a program may take before the pass. 500,000 unless given. */
  readonly fuel?: number;
  /** The options to run the pass with. */
  readonly options?: Options | ((occasion: Occasion) => Options);
  /** A pass that changes no program, or too few, fails the check, unless this is false. */
  readonly mustChange?: boolean;
  /** A property of your own, which throws if it does not hold. */
  readonly also?: (input: In, output: Out, result: RunResult<Out>) => void;
  /** Languages of your own that the pass reads or writes. Their programs are then made, and run, through their ends. */
  readonly languages?: readonly AnyLanguage[];
  /**
   * What each function that the pass adds must do. It is tried on generated arguments. Without it, a pass that adds a
   * function which nothing calls fails the check, unless this is false.
   */
  readonly addedFunctions?: AddedFunctionProperty | false;
  /** For each language of your own, by name: how to make something that runs from one of its programs. */
  readonly runnable?: Readonly<Record<string, (program: never) => Program | Prepared>>;
  /** The most smaller programs to try after a failure. 5,000 unless given. */
  readonly shrinks?: number;
  readonly onProgress?: (progress: Progress) => void;
}

/** A range of seeds: `runs` of them, from `seed` on. */
export interface Seeds {
  readonly seed: number;
  readonly runs: number;
}

const SEEDS_KEYS: KeysOf<Seeds> = { seed: true, runs: true };

const DEFAULT_RUNS = 300;

/** Reads `7`, or `100..200`, which leaves 200 out. */
export function parseSeeds(text: string): Seeds | undefined {
  const [, first, end] = /^(\d{1,10})(?:\.\.(\d{1,10}))?$/.exec(text) ?? [];
  const seeds = { seed: Number(first), runs: end === undefined ? 1 : Number(end) - Number(first) };
  return first !== undefined && seeds.runs > 0 && seeds.seed + seeds.runs <= 2 ** 32 ? seeds : undefined;
}

/** The variable NANOSHADE_SEEDS overrides a test's own seeds, to replay a failure or to run a long campaign. */
export function seedsFor(own: Partial<Seeds> = {}): Seeds {
  requireKnownKeys(own, SEEDS_KEYS, "seedsFor");
  const { seed = 0, runs = DEFAULT_RUNS } = own;
  for (const [name, value] of Object.entries({ seed, runs })) {
    if (!Number.isInteger(value) || value < 0) throw new TypeError(`'${name}' must be a whole number, but is ${value}`);
  }
  const wanted = globalThis.process?.env?.NANOSHADE_SEEDS;
  const seeds = wanted ? parseSeeds(wanted) : { seed, runs };
  if (!seeds) throw new TypeError(`NANOSHADE_SEEDS must be a seed or a range such as 100..200, but is '${wanted}'`);
  return seeds;
}

/** How much a check does. */
export interface Extent extends Seeds {
  readonly effort: number;
}

export function extentOf({ seed, runs, effort }: Pick<CheckOptions, "seed" | "runs" | "effort">): Extent {
  if (effort !== undefined && !(Number.isFinite(effort) && effort >= 0)) {
    throw new TypeError(`'effort' must be a number from 0 up, but is ${effort}`);
  }
  const seeds = seedsFor({ seed, runs: runs ?? Math.ceil(DEFAULT_RUNS * (effort ?? 1)) });
  return { ...seeds, effort: effort ?? Math.min(1, seeds.runs / DEFAULT_RUNS) };
}

export function generatorOptionsIn({
  weights,
  size,
  portable,
  subset,
  constructs,
}: GeneratorOptions): GeneratorOptions {
  return { weights, size, portable, subset, constructs };
}
