/** Puts one program through a pass. */
import { type Interface, type Job, type Outcome, RunError } from "@nanoshade/interpreter";
import { type AnyPass, CompileError, type Pass, PassError } from "@nanoshade/pipeline";
import { generateJob } from "../inputs.ts";
import { seedFor, times } from "../random.ts";
import type { Palette } from "../scalars.ts";
import { type Comparison, compareRun, type Reference, referenceRun } from "./behaviour.ts";
import { type Fault, type Step, type Transformation, textOf, transform } from "./contract.ts";
import { type Departures, departuresOf } from "./departures.ts";
import { applyPass, bringTo, leadUp, type Specimen } from "./lead-up.ts";
import { count, type Measurements, noMeasurements } from "./measurements.ts";
import type { CheckOptions, Occasion } from "./options.ts";
import { canRun, type Runnable, runnable } from "./runnable.ts";

export interface Case extends Specimen {
  readonly seed: number;
  readonly palettes: readonly Palette[];
  /** Run in place of generated jobs. One that names no entry point is for each entry point. */
  readonly jobs?: readonly Job[];
}

export interface Failure extends Fault {
  /** For a fault in behaviour: the run before the pass, and how the one after it ended. */
  readonly reference?: Reference;
  readonly after?: Outcome;
  /** Tries another job on the same programs. */
  readonly retry?: (job: Job) => Failure | undefined;
}

export interface Findings {
  failure?: Failure;
  /** The pass gave back something other than its input. */
  changed: boolean;
  /** Runs in which both programs finished and agreed. */
  agreed: number;
  /** For each other run, why it shows nothing. */
  readonly inconclusive: string[];
  readonly measurements: Measurements;
}

interface Applied extends Transformation {
  readonly after: Runnable;
}

export type Subject = Pass<unknown, unknown, never>;

const DEFAULT_INPUTS = 2;
const DEFAULT_FUEL = 500_000;

export class Trial {
  /** Some output has been seen to differ from its input in more than identity. */
  hasSeenChange = false;
  private readonly pass: Subject;
  private readonly settings: CheckOptions;

  constructor(pass: Subject, settings: CheckOptions) {
    const { inputs = DEFAULT_INPUTS } = settings;
    if (!Number.isInteger(inputs) || inputs < 1) throw new TypeError(`'inputs' must be 1 or more, but is ${inputs}`);
    this.pass = pass;
    this.settings = settings;
  }

  run(given: Case): Findings {
    const findings: Findings = { changed: false, agreed: 0, inconclusive: [], measurements: noMeasurements() };
    let input: unknown;
    let before: Runnable;
    try {
      input = this.prepare(given);
      before = runnable(this.pass.from, input, this.settings.runnable);
    } catch (error) {
      if (error instanceof PassError) {
        const message = `${error.message.replace(/^pass '.*?' /, "")} (while preparing a program)`;
        return { ...findings, failure: { kind: "contract", pass: error.pass, message, cause: error.cause } };
      }
      if (!(error instanceof CompileError || error instanceof RunError)) throw error;
      return {
        ...findings,
        inconclusive: [`the program cannot be prepared: ${error.message.replace(/^\d+:\d+: /, "")}`],
      };
    }
    findings.failure = this.examine(given, input, before, findings);
    return findings;
  }

  optionsFor(occasion: Occasion): Partial<Occasion> | undefined {
    const { options } = this.settings;
    return typeof options === "function" ? options(occasion) : (options as object | undefined);
  }

  prepare(given: Case): unknown {
    const { seed } = given;
    const { prepare } = this.settings;
    const options = { ...this.optionsFor({ seed }), entryPoint: undefined, constants: undefined };
    if (!prepare) return leadUp(this.pass, given, seed, options).program;
    const apply = (specimen: Specimen, pass: AnyPass): Specimen =>
      applyPass(pass, bringTo(pass, specimen, options), options);
    return bringTo(this.pass, prepare.reduce(apply, given), options).program;
  }

  private jobsFor({ seed, palettes, jobs: given }: Case, before: Runnable, findings: Findings): [Interface, Job][] {
    const { inputs = DEFAULT_INPUTS, fuel = DEFAULT_FUEL } = this.settings;
    const fixed = this.optionsFor({ seed }) ?? {};
    const jobs: [Interface, Job][] = [];
    for (const { name } of before.prepared.entryPoints) {
      if (fixed.entryPoint !== undefined && fixed.entryPoint !== name) continue;
      try {
        const entry = before.prepared.interfaceOf(name);
        const generated = (i: number): Job =>
          generateJob(before.program, entry, seedFor(seed, i), palettes[i % palettes.length]);
        for (const job of given?.filter(({ entryPoint = name }) => entryPoint === name) ?? times(inputs, generated)) {
          jobs.push([entry, { fuel, ...job, entryPoint: name, constants: fixed.constants ?? job.constants }]);
        }
      } catch (error) {
        if (!(error instanceof RunError)) throw error;
        findings.inconclusive.push(`the program cannot be run (${error.code})`);
      }
    }
    return jobs;
  }

  private examine(given: Case, input: unknown, before: Runnable, findings: Findings): Failure | undefined {
    const { seed } = given;
    const varies = typeof this.settings.options === "function";
    const shared = this.apply(input, { seed }, findings);
    if (shared && "kind" in shared) return shared;
    if (!shared && !varies) return undefined;
    const jobs = this.jobsFor(given, before, findings);
    if (before.prepared.entryPoints.length === 0) findings.inconclusive.push("the program has no entry point");
    for (const [entry, job] of jobs) {
      const applied = varies
        ? this.apply(input, { seed, entryPoint: entry.name, constants: job.constants }, findings)
        : shared;
      if (!applied) continue;
      if ("kind" in applied) return applied;
      const failure = this.compare(before, entry, job, applied, findings);
      if (failure) return failure;
    }
    return undefined;
  }

  /** Nothing if there is nothing to run: the pass gave back its input, or refused it and may. */
  private apply(input: unknown, occasion: Occasion, findings: Findings): Applied | Failure | undefined {
    const { pass, settings } = this;
    const made = transform(pass, input, this.optionsFor(occasion));
    if ("kind" in made) {
      if (made.kind !== "refusal" || !settings.mayRefuse) return made;
      findings.inconclusive.push("the pass refused the program");
      count(findings.measurements.refusals, (made.cause as CompileError).message.replace(/^\d+:\d+: /, ""));
      return undefined;
    }
    const { output } = made.result;
    const last = made.steps.at(-1);
    const whole = { pass, input, output };
    try {
      settings.also?.(input, output, made.result);
    } catch (cause) {
      const message = `breaks a property: ${cause instanceof Error ? cause.message : cause}`;
      return { kind: "property", pass: pass.name, message, step: whole, cause };
    }
    if (output === input) return undefined;
    findings.changed = true;
    this.hasSeenChange ||= pass.from.name !== pass.to.name || textOf(pass.from, input) !== textOf(pass.to, output);
    try {
      return { ...made, after: runnable(pass.to, output, settings.runnable) };
    } catch (error) {
      if (error instanceof RunError && (error.code === "unsupported" || error.code === "limit")) {
        findings.inconclusive.push(`the output cannot be run (${error.code})`);
        return undefined;
      }
      if (!(error instanceof CompileError || error instanceof RunError)) throw error;
      const message = `gave invalid ${pass.to.name}: ${error.message}`;
      return { kind: "contract", pass: last?.pass.name ?? pass.name, message, step: last };
    }
  }

  private compare(
    before: Runnable,
    entry: Interface,
    job: Job,
    applied: Applied,
    findings?: Findings,
  ): Failure | undefined {
    const reference = referenceRun(before, entry, job);
    if (typeof reference === "string") {
      findings?.inconclusive.push(reference);
      return undefined;
    }
    const { steps, result } = applied;
    const declared = (count: number): Departures[] => steps.slice(0, count).flatMap(({ pass }) => departuresOf(pass));
    const all = [...declared(steps.length), ...departuresOf(this.settings)];
    const comparison = compareRun(reference, applied.after, all, result);
    if (comparison.verdict !== "differs") {
      if (comparison.verdict === "inconclusive") findings?.inconclusive.push(comparison.reason);
      else if (findings) findings.agreed++;
      return undefined;
    }
    const [step, { message, after }] = this.firstToDiffer(reference, applied, declared) ?? [
      steps.at(-1) as Step,
      comparison,
    ];
    const retry = (other: Job): Failure | undefined => this.compare(before, entry, other, applied);
    return {
      kind: "behaviour",
      pass: step.pass.name,
      message: `changes what a program does: ${message}`,
      step,
      reference,
      after,
      retry,
    };
  }

  /** Looks at each step of a pipeline but the last. */
  private firstToDiffer(
    reference: Reference,
    { steps, result }: Applied,
    declared: (count: number) => Departures[],
  ): [Step, Comparison & { verdict: "differs" }] | undefined {
    const { settings } = this;
    for (const [i, step] of steps.slice(0, -1).entries()) {
      const { pass, input, output } = step;
      if (output === input || !canRun(pass.to, settings.runnable)) continue;
      const middle = runnable(pass.to, output, settings.runnable);
      // The options do not say at which step their departures begin, so either reading will do.
      const [comparison, ...others] = [[], ...departuresOf(settings).map((own) => [own])].map((own) =>
        compareRun(reference, middle, [...declared(i + 1), ...own], result),
      );
      if (comparison.verdict === "differs" && others.every(({ verdict }) => verdict === "differs"))
        return [step, comparison];
    }
    return undefined;
  }
}
