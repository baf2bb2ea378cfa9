/** Chooses the programs of a check, and puts each on trial. */

import { LANGUAGES } from "@nanoshade/compiler";
import type { Language } from "@nanoshade/pipeline";
import { isLanguage, languageOf } from "@nanoshade/routes";
import { type Rule, rulesOf } from "@nanoshade/rules";
import { type Dialect, dialectOf } from "../dialect.ts";
import type { GeneratorOptions } from "../generate/weights.ts";
import { Random, seedFor } from "../random.ts";
import { type Candidate, generatedWgsl, listedPrograms, type ProgramSource } from "../sources.ts";
import { Prober } from "../sweep/prober.ts";
import { ruleTables } from "../sweep/rule-tables.ts";
import { type Catch, type Find, Sweep } from "../sweep/sweep.ts";
import { type CheckReport, Evidence } from "./evidence.ts";
import { needsPortablePrograms } from "./judging.ts";
import { asWgsl, minimize } from "./minimize.ts";
import { type CheckOptions, type Example, type Extent, generatorOptionsIn, type Progress } from "./options.ts";
import { failureFrom, type Origin } from "./report.ts";
import { runnable } from "./runnable.ts";
import { type Case, type Findings, type Subject, Trial } from "./trial.ts";

const DEFAULT_SHRINKS = 5000;

/** A program that the pass is known to change is worth more inputs than one that is generated blindly. */
const INPUTS = { example: 12, found: 3 } as const;

/** A mutant may never end. */
const MUTANT_FUEL = 20_000;

/** A few examples get this much however few the `runs`. */
const LEAST_EFFORT_ON_EXAMPLES = 0.25;

const MOST_PROGRAMS_LIFTED = 40;

/** The parts of the sweep, each of which counts for as much progress as this share of the seeds. */
const SWEEP_STEPS = 4;
const SHARE_OF_A_STEP = 0.5;

interface OwnShader {
  readonly source: ProgramSource<unknown>;
  readonly name: string;
}

function ownShader(example: Example, position: number, dialect: Dialect, options: unknown): OwnShader {
  const isNamed = typeof example === "object" && "shader" in example;
  const {
    name,
    shader,
    language: given,
  } = isNamed ? example : { name: `example ${position}`, shader: example, language: undefined };
  const language = (given ??
    (typeof shader === "string" && isLanguage(dialect.language)
      ? dialect.language
      : languageOf(shader, LANGUAGES, name))) as Language<unknown>;
  // A mistake in an example must not pass for an inconclusive run.
  runnable(language, shader, { options });
  return { source: listedPrograms(language, [shader]), name };
}

function casesOf(candidate: Candidate<unknown>, rest: Omit<Case, "program">): Candidate<Case> {
  const program = { ...rest, program: candidate.program };
  if (!candidate.shrink) return { program };
  return {
    program,
    *shrink() {
      for (const smaller of candidate.shrink?.() ?? []) yield casesOf(smaller, rest);
    },
  };
}

export class Search {
  private readonly options: CheckOptions;
  private readonly extent: Extent;
  private readonly generator: GeneratorOptions;
  private readonly examples: readonly OwnShader[];
  private readonly trials: Readonly<Record<"seed" | "example" | "found" | "mutant", Trial>>;
  private readonly rules: readonly Rule[];
  private readonly prober: Prober;
  private readonly evidence = new Evidence();
  private readonly onProgress: ((progress: Progress) => void) | undefined;
  private readonly stepSize: number;
  private readonly total: number;
  private done = 0;

  constructor(pass: Subject, options: CheckOptions, extent: Extent, onProgress: CheckOptions["onProgress"]) {
    const { examples = [], inputs, fuel = MUTANT_FUEL, portable = needsPortablePrograms(pass, options) } = options;
    this.options = options;
    this.extent = extent;
    this.generator = { ...generatorOptionsIn(options), portable };
    this.examples = examples.map((example, i) => ownShader(example, i, dialectOf(options), options.options));
    const found = { ...options, inputs: inputs ?? INPUTS.found };
    this.trials = {
      seed: new Trial(pass, options),
      example: new Trial(pass, { ...options, inputs: inputs ?? INPUTS.example }),
      found: new Trial(pass, found),
      mutant: new Trial(pass, { ...found, fuel }),
    };
    this.prober = new Prober(pass, this.trials.seed, extent.seed, options.prepare !== undefined, dialectOf(options));
    this.rules = rulesOf(pass);
    this.onProgress = onProgress;
    this.stepSize = this.sweeps ? Math.ceil(extent.runs * SHARE_OF_A_STEP) : 0;
    this.total = examples.length + extent.runs + SWEEP_STEPS * this.stepSize;
  }

  /** A source of the user's own says which programs the pass is for, so no others are made up. */
  private get sweeps(): boolean {
    return !this.options.programs && this.extent.effort > 0;
  }

  /** Throws `CheckFailure` at the first fault. */
  run(): CheckReport {
    const { seed, runs, effort } = this.extent;
    let sweep: Sweep | undefined;
    const theSweep = (): Sweep => (sweep ??= new Sweep(this.prober, this.generator, seed));
    const own = this.examples.flatMap(({ source, name }) => this.trySeed(source, seed, name) ?? []);
    if (own.length > 0) this.concentrate(theSweep(), own, Math.max(LEAST_EFFORT_ON_EXAMPLES, effort / 2));
    if (!this.options.programs) this.tryRules();
    const programs = this.options.programs ?? generatedWgsl(this.generator);
    const generated: Catch[] = [];
    for (let i = 0; i < runs; i++) {
      const found = this.trySeed(programs, seed + i, undefined);
      if (found && generated.length < MOST_PROGRAMS_LIFTED * effort) generated.push(found);
    }
    if (this.sweeps) this.sweep(theSweep(), generated, effort);
    const report = this.evidence.report(sweep?.offered ?? 0, this.rules);
    return Object.values(this.trials).some(({ hasSeenChange }) => hasSeenChange) ? report : { ...report, changed: 0 };
  }

  private tryRules(): void {
    const { seed, effort } = this.extent;
    const random = new Random(seedFor(seed, "rules"));
    for (const rule of this.rules) {
      const origin = { kind: "sweep", from: `the rule '${rule.name}'` } as const;
      for (const find of ruleTables(rule, effort, this.generator, random)) this.judge(this.trials.found, find, origin);
    }
  }

  /** Tries the expressions of the examples by themselves, and then their mutants. */
  private concentrate(sweep: Sweep, own: readonly Catch[], effort: number): void {
    const origin = { kind: "sweep", from: "an example" } as const;
    const { entryPoint, constants } = this.trials.seed.optionsFor({ seed: this.extent.seed }) ?? {};
    // Options that name a part of an example would not suit a shader that was lifted out of it.
    if (entryPoint === undefined && Object.keys(constants ?? {}).length === 0)
      sweep.lift(own.map(({ source }) => source));
    for (const find of sweep.tables(effort)) this.judge(this.trials.found, find, origin);
    for (const mutant of sweep.mutants(own, effort)) this.judge(this.trials.mutant, sweep.findOf(mutant), origin);
  }

  private sweep(sweep: Sweep, generated: readonly Catch[], effort: number): void {
    const { found, mutant } = this.trials;
    const step = (trial: Trial, finds: readonly Find[], from: string): void => {
      const start = this.done;
      for (const [i, find] of finds.entries()) {
        this.judge(trial, find, { kind: "sweep", from });
        this.advanceTo(start + Math.floor((this.stepSize * i) / finds.length));
      }
      this.advanceTo(start + this.stepSize);
    };
    const idioms = sweep.idioms(effort);
    step(
      found,
      idioms.map((each) => sweep.findOf(each)),
      "an idiom",
    );
    sweep.explore(effort);
    sweep.lift(generated.map(({ source }) => source));
    this.advanceTo(this.done + this.stepSize);
    step(found, [...sweep.tables(effort)], "a small expression");
    step(
      mutant,
      [...sweep.nearMisses(idioms, effort), ...sweep.mutants([...generated, ...idioms], effort)].map((each) =>
        sweep.findOf(each),
      ),
      "a mutant",
    );
  }

  /** Gives the program back, as WGSL, if it changed and others are to be made from it. */
  private trySeed(source: ProgramSource<unknown>, seed: number, example: string | undefined): Catch | undefined {
    const { language, palettes = ["edges"] } = source;
    const candidate = casesOf(source.generate(seed), { language, seed, palettes });
    const { program: given } = candidate;
    const trial = example === undefined ? this.trials.seed : this.trials.example;
    const findings = this.try(trial, candidate, { kind: "seed", example });
    const change = findings.changed ? this.prober.offer(given) : undefined;
    this.evidence.add(findings, change?.sites.length ? change.sites : [example ?? `seed ${seed}`]);
    this.advanceTo(this.done + 1);
    const text = change && (example !== undefined || this.sweeps) ? asWgsl(given, this.options) : undefined;
    return change && text !== undefined ? { source: text, change } : undefined;
  }

  private judge(trial: Trial, { candidate, sites }: Find, origin: Origin): void {
    const findings = this.try(trial, candidate, origin);
    // That a mutant has a race, or never ends, says nothing of the pass.
    this.evidence.add(trial === this.trials.mutant ? { ...findings, inconclusive: [] } : findings, sites);
  }

  private try(trial: Trial, candidate: Candidate<Case>, origin: Origin): Findings {
    const findings = trial.run(candidate.program);
    const { shrinks = DEFAULT_SHRINKS } = this.options;
    if (findings.failure)
      throw failureFrom(minimize(trial, candidate, findings.failure, shrinks, this.options), origin);
    return findings;
  }

  private advanceTo(done: number): void {
    if (done > this.done) this.onProgress?.({ done, total: this.total });
    this.done = done;
  }
}
