/** Measures one or two pipelines on many shaders. */
import { type AnyPass, type Diagnostic, pipelineOf } from "@nanoshade/pipeline";
import { countExecuted } from "./jobs.ts";
import { type PassRow, profileOf, type Times, timesOf, totalProfile, totalTime } from "./profile.ts";
import { type Recording, record } from "./recording.ts";
import { sizeOf } from "./size.ts";

export interface Contender {
  /** As the user wrote it. */
  readonly name: string;
  readonly passes: readonly AnyPass[];
}

export interface Subject {
  readonly name: string;
  readonly program: unknown;
}

export interface ExperimentSettings {
  /** What the passes are given. */
  readonly options: object;
  /** The timed runs of each pipeline on each shader. */
  readonly rounds: number;
  /** The most instructions that the interpreter may take for one entry point. 0 runs none. */
  readonly fuel: number;
}

/** What a pipeline costs, and what it gives. */
export interface Figures {
  readonly milliseconds: number;
  readonly nodes: number | undefined;
  readonly bytes: number;
  /** Instructions that the output executed in the interpreter. */
  readonly executed: number | undefined;
}

export interface ShaderResult {
  readonly name: string;
  /** One for each pipeline. */
  readonly figures: readonly Figures[];
  /** Why an entry point is not in `executed`. */
  readonly notExecuted: readonly string[];
}

export interface Failure {
  readonly name: string;
  /** Left out if the file could not be read at all. */
  readonly pipeline?: string;
  /** The pass, if the fault is in one, and not in the shader. */
  readonly pass?: string;
  readonly message: string;
}

/** Plain data. A shader that any pipeline fails on is in `failures`, and in no total. */
export interface Experiment {
  readonly pipelines: readonly {
    readonly name: string;
    readonly language: string;
    readonly total: Figures;
    readonly passes: readonly PassRow[];
  }[];
  /** With two pipelines: the geometric mean, over the shaders, of the second's figure divided by the first's. */
  readonly ratios: Partial<Figures> | undefined;
  readonly shaders: readonly ShaderResult[];
  readonly failures: readonly Failure[];
}

export function firstError(diagnostics: readonly Diagnostic[]): string {
  const { line, column, message } = diagnostics.find(({ severity }) => severity === "error") as Diagnostic;
  return line ? `${line}:${column}: ${message}` : message;
}

function failureOf(name: string, pipeline: string, { fault, diagnostics }: Recording): Failure {
  return { name, pipeline, pass: fault?.pass, message: fault?.message ?? firstError(diagnostics) };
}

/** A result that is not well formed cannot be measured. Running again, with every check, finds the pass at fault. */
function recordSound({ passes }: Contender, program: unknown, options: object): Recording {
  const recording = record(passes, program, options);
  try {
    if (recording.output !== undefined) pipelineOf(passes).to.verify?.(recording.output);
    return recording;
  } catch {
    return record(passes, program, { ...options, verify: true });
  }
}

function valuesOf(shaders: readonly ShaderResult[], figure: keyof Figures): number[][] {
  return shaders
    .map(({ figures }) => figures.map((each) => each[figure]))
    .filter((values) => values.every((value) => value !== undefined));
}

function eachFigure(work: (figure: keyof Figures) => number | undefined): Partial<Figures> {
  return { milliseconds: work("milliseconds"), nodes: work("nodes"), bytes: work("bytes"), executed: work("executed") };
}

function totalOf(shaders: readonly ShaderResult[], pipeline: number): Figures {
  const sums = eachFigure((figure) => {
    const values = shaders.map(({ figures }) => figures[pipeline][figure]).filter((value) => value !== undefined);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) : undefined;
  });
  return { milliseconds: sums.milliseconds ?? 0, nodes: sums.nodes, bytes: sums.bytes ?? 0, executed: sums.executed };
}

function ratiosOf(shaders: readonly ShaderResult[], isOneLanguage: boolean): Partial<Figures> {
  return eachFigure((figure) => {
    // A node or an instruction of one language is not one of another.
    if (!isOneLanguage && (figure === "nodes" || figure === "executed")) return undefined;
    const logs = valuesOf(shaders, figure).flatMap(([a, b]) => (a > 0 && b > 0 ? Math.log(b / a) : []));
    return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : undefined;
  });
}

/** Code runs several times slower until the engine has compiled it. A single round is only a glance, and does not wait. */
const WARM_UP_MILLISECONDS = 500;

/** Each round visits every shader, and the pipelines take turns to go first, so that neither is timed while colder. */
function timeRounds(
  contenders: readonly Contender[],
  subjects: readonly Subject[],
  settings: ExperimentSettings,
): Times[][][] {
  const times = subjects.map(() => contenders.map((): Times[] => []));
  const options = { ...settings.options, verify: false };
  const warm = performance.now() + (settings.rounds > 1 && subjects.length > 0 ? WARM_UP_MILLISECONDS : 0);
  for (let i = 0; performance.now() < warm; i++) {
    for (const { passes } of contenders) record(passes, subjects[i % subjects.length].program, options);
  }
  for (let round = 0; round < settings.rounds; round++) {
    for (const [i, { program }] of subjects.entries()) {
      for (let turn = 0; turn < contenders.length; turn++) {
        const which = (turn + round + i) % contenders.length;
        times[i][which].push(timesOf(record(contenders[which].passes, program, options)));
      }
    }
  }
  return times;
}

export function runExperiment(
  contenders: readonly Contender[],
  subjects: readonly Subject[],
  settings: ExperimentSettings,
): Experiment {
  const { options, fuel } = settings;
  const languages = contenders.map(({ passes }) => pipelineOf(passes).to);
  const failures: Failure[] = [];
  const sound = subjects.filter(({ name, program }) => {
    const before = failures.length;
    for (const contender of contenders) {
      const recording = recordSound(contender, program, { ...options, file: name });
      if (recording.output === undefined) failures.push(failureOf(name, contender.name, recording));
    }
    return failures.length === before;
  });
  const times = timeRounds(contenders, sound, settings);

  const profiles = contenders.map((): PassRow[][] => []);
  const shaders = sound.map(({ name, program }, i): ShaderResult => {
    const recordings = contenders.map(({ passes }) =>
      record(passes, program, { ...options, file: name, verify: false }),
    );
    const outputs = recordings.map(({ output }, which) => ({ language: languages[which], program: output }));
    const { instructions = [], leftOut = [] } = fuel > 0 ? countExecuted(outputs, fuel) : {};
    const figures = recordings.map((recording, which) => {
      const rows = profileOf(recording, times[i][which]);
      profiles[which].push(rows);
      const { nodes, bytes } = sizeOf(languages[which], recording.output);
      return { milliseconds: totalTime(rows), nodes, bytes, executed: instructions.at(which) };
    });
    return { name, figures, notExecuted: leftOut };
  });
  return {
    pipelines: contenders.map(({ name }, which) => ({
      name,
      language: languages[which].name,
      total: totalOf(shaders, which),
      passes: totalProfile(profiles[which]),
    })),
    ratios: contenders.length === 2 ? ratiosOf(shaders, languages[0].name === languages[1].name) : undefined,
    shaders,
    failures,
  };
}
