import { wgslLanguage } from "@nanoshade/ir";
import { isPass, type Language, leavesOf, type Pass } from "@nanoshade/pipeline";
import { spirvLanguage } from "@nanoshade/spirv";
import { generatedWgsl, listedPrograms, type ProgramSource } from "../sources.ts";
import { minimize } from "./minimize.ts";
import { requireKnownOptions } from "./option-keys.ts";
import { type CheckOptions, seedsFor } from "./options.ts";
import { CheckFailure, failureFrom } from "./report.ts";
import { runnable } from "./runnable.ts";
import { departuresOf, type Subject, Trial } from "./trial.ts";

/** What a check that passed has shown. */
export interface CheckReport {
  readonly programs: number;
  /** The programs that the pass did not give back as they were. Only these are run. */
  readonly changed: number;
  /** Runs in which the input and the output both finished, and agreed. */
  readonly agreed: number;
  /** Runs that show nothing, and how many there were for each reason. */
  readonly inconclusive: number;
  readonly reasons: Readonly<Record<string, number>>;
}

function defaultPrograms(pass: Subject, options: CheckOptions): ProgramSource<unknown> {
  // An inexact float that steered a branch could change a result by any amount.
  const isInexact = [...leavesOf(pass), options].flatMap(departuresOf).some(({ tolerance }) => tolerance);
  const { weights, size, subset, portable = isInexact } = options;
  return generatedWgsl({ weights, size, portable, subset });
}

function exampleSource(example: string | Uint32Array): ProgramSource<unknown> {
  const language: Language<unknown> = typeof example === "string" ? wgslLanguage : spirvLanguage;
  // A mistake in an example must not pass for an inconclusive run.
  runnable(language, example);
  return listedPrograms(language, [example]);
}

/** As `checkPass`, but it throws only at a fault, and leaves it to the caller to say whether enough was shown. */
export function searchForFault<In, Out, Options>(
  given: Pass<In, Out, Options>,
  givenOptions: CheckOptions<In, Out, Options> = {},
): CheckReport {
  if (!isPass(given)) throw new TypeError("checkPass needs a pass or a pipeline");
  const [pass, options] = [given as unknown as Subject, givenOptions as CheckOptions];
  requireKnownOptions(pass, options);
  const { examples = [], shrinks = 5000, onProgress } = options;
  const { seed: firstSeed, runs } = seedsFor({ seed: options.seed, runs: options.runs });
  const own = examples.map(exampleSource);
  const programs = options.programs ?? defaultPrograms(pass, options);
  const trial = new Trial(pass, options);
  const report = {
    programs: own.length + runs,
    changed: 0,
    agreed: 0,
    inconclusive: 0,
    reasons: {} as Record<string, number>,
  };
  for (let position = 0; position < report.programs; position++) {
    const source = own[position] ?? programs;
    const seed = firstSeed + Math.max(0, position - own.length);
    const candidate = source.generate(seed);
    const tried = {
      language: source.language,
      program: candidate.program,
      seed,
      palettes: source.palettes ?? ["edges" as const],
    };
    const { failure, changed, agreed, inconclusive } = trial.run(tried);
    if (failure) {
      throw failureFrom(minimize(trial, { case: tried, failure }, candidate, shrinks), own[position] && position);
    }
    report.changed += Number(changed);
    report.agreed += agreed;
    report.inconclusive += inconclusive.length;
    for (const reason of inconclusive) report.reasons[reason] = (report.reasons[reason] ?? 0) + 1;
    onProgress?.({ done: position + 1, total: report.programs });
  }
  return trial.hasSeenChange ? report : { ...report, changed: 0 };
}

/**
 * Checks a pass, or a pipeline, on many programs: its output behaves as its input does, is valid and is the same each
 * time, its input is untouched, and the facts that it declares hold. Throws `CheckFailure`, whose message has a small
 * program that the pass breaks. It also throws if the pass changed nothing, or if most runs were inconclusive.
 */
export function checkPass<In, Out, Options>(
  pass: Pass<In, Out, Options>,
  options: CheckOptions<In, Out, NoInfer<Options>> = {},
): CheckReport {
  const report = searchForFault(pass, options);
  const { programs, changed, agreed, inconclusive, reasons } = report;
  const { name } = pass;
  if (inconclusive > agreed) {
    const counts = Object.entries(reasons).sort(([, a], [, b]) => b - a);
    const list = counts.slice(0, 5).map(([reason, count]) => `\n  ${count}: ${reason}`);
    const message = `${inconclusive} of the ${inconclusive + agreed} runs of pass '${name}' were inconclusive:${list.join("")}`;
    throw new CheckFailure(message, { pass: name, kind: "inconclusive" });
  }
  if ((changed === 0 || agreed === 0) && options.mustChange !== false) {
    const remedy = "give it 'examples' or 'weights' that have what it looks for, or set 'mustChange' to false";
    const message = `pass '${name}' changed none of ${programs} programs, so nothing was checked: ${remedy}`;
    throw new CheckFailure(message, { pass: name, kind: "unchanged" });
  }
  return report;
}
