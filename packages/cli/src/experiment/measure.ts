/** Runs one or two pipelines on any number of shaders, and gives figures: as a table, as JSON, or as a page. */
import {
  countOf,
  experimentText,
  type Failure,
  firstError,
  record,
  reportPage,
  runExperiment,
  type Subject,
} from "@nanoshade/views";
import { ExitCode, type Terminal, UsageError, wholeNumber } from "../command.ts";
import { type Output, STANDARD, writeOutputs } from "../files.ts";
import { type Destination, formatOf } from "../formats.ts";
import { attempt, type ShaderFile } from "../shaders.ts";
import type { NamedPipeline } from "./inputs.ts";

export interface MeasureFlags {
  readonly output?: string;
  readonly json?: boolean;
  readonly each?: boolean;
  readonly report?: string;
  readonly rounds?: string;
  readonly fuel?: string;
}

const DEFAULT_ROUNDS = 5;
const DEFAULT_FUEL = 5_000_000;
/** A page shows the work of each pass on this many shaders. It has the figures of them all. */
const MOST_IN_DETAIL = 5;

export function measure(
  pipelines: readonly NamedPipeline[],
  files: readonly ShaderFile[],
  { formats, inputs }: Destination,
  options: object,
  flags: MeasureFlags,
  terminal: Terminal,
): number {
  const { output: path = STANDARD, report } = flags;
  const rounds = wholeNumber("rounds", flags.rounds, 1) ?? DEFAULT_ROUNDS;
  const fuel = wholeNumber("fuel", flags.fuel, 0) ?? DEFAULT_FUEL;
  const misnamed = [path, report].find((name) => name !== undefined && formatOf(name, formats));
  if (misnamed) throw new UsageError(`measuring gives figures, which do not suit the name ${misnamed}`);

  const subjects: Subject[] = [];
  const unreadable: Failure[] = [];
  for (const { name, shader } of files) {
    const { result, diagnostics } = attempt(() => ({ program: shader(), diagnostics: [] }));
    if (result) subjects.push({ name, program: result.program });
    else unreadable.push({ name, message: firstError(diagnostics) });
  }
  const contenders = pipelines.map(({ name, pipeline }) => ({ name, passes: pipeline.passes }));
  const measured = runExperiment(contenders, subjects, { options, rounds, fuel });
  const experiment = { ...measured, failures: [...unreadable, ...measured.failures] };

  const outputs: Output[] = [];
  if (report !== undefined) {
    const runs = subjects.slice(0, MOST_IN_DETAIL).map(({ name, program }) => ({
      name,
      recordings: contenders.map(({ passes }) => record(passes, program, { ...options, file: name })),
    }));
    const title = files.length === 1 ? files[0].name : countOf(files.length, "shader");
    outputs.push({ path: report, data: reportPage(title, experiment, runs) });
  }
  if (report !== STANDARD || flags.output !== undefined) {
    const isJson = flags.json || path.endsWith(".json");
    const data = isJson ? `${JSON.stringify(experiment, null, 2)}\n` : experimentText(experiment, flags.each === true);
    outputs.push({ path, data });
  }
  for (const { name, pipeline, message } of experiment.failures) {
    const which = pipelines.length > 1 && pipeline ? ` (in ${pipeline})` : "";
    terminal.err(`${printable(`${name}: ${message}${which}`)}\n`);
  }
  writeOutputs(outputs, inputs(), terminal);
  if (experiment.failures.some(({ pass }) => pass)) return ExitCode.FaultInPass;
  return experiment.failures.length > 0 ? ExitCode.InvalidShader : ExitCode.Success;
}

/** A message may quote a name from a SPIR-V module, whose control characters must not reach the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");
