import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { reasonFor } from "@nanoshade/files";
import { CompileError } from "@nanoshade/pipeline";
import { countInstructions } from "@nanoshade/spirv-format";
import { type ReduceProgress, reduce } from "@nanoshade/testing";
import { type Command, ExitCode, parseFlags, type Terminal, UsageError } from "./command.ts";
import { STANDARD, writeOutputs } from "./files.ts";
import { ASSEMBLY, BINARY, formatOf, formatsFor, PLAIN_FORMATS } from "./formats.ts";
import { commandPredicate, DEFAULT_TIMEOUT_SECONDS, modulePredicate, type Program } from "./reduce-predicates.ts";
import { encodeOutput, reportDiagnostics, ShaderReader } from "./shaders.ts";

const FLAGS = {
  output: { type: "string", short: "o" },
  from: { type: "string" },
  match: { type: "string", short: "m" },
  "exit-code": { type: "string" },
  timeout: { type: "string" },
  predicate: { type: "string" },
  "allow-invalid": { type: "boolean" },
  quiet: { type: "boolean", short: "q" },
} as const;

const PROGRESS_INTERVAL_MS = 500;

function describeSize(shader: Program): string {
  const count =
    typeof shader === "string" ? shader.trim().split("\n").filter(Boolean).length : countInstructions(shader);
  const unit = typeof shader === "string" ? "line" : "instruction";
  return `${count} ${unit}${count === 1 ? "" : "s"}, ${Buffer.byteLength(shader)} bytes`;
}

/** Shows each smaller shader's size, but not too often, and the last in any case. */
function progressMeter(say: (text: string) => void): (progress: ReduceProgress<Program>, isLast?: boolean) => void {
  const start = performance.now();
  let shown: { shader?: Program; time: number } = { time: -Infinity };
  return ({ shader, tests }, isLast) => {
    const time = performance.now() - start;
    if (!isLast && time - shown.time < PROGRESS_INTERVAL_MS * (shader === shown.shader ? 10 : 1)) return;
    shown = { shader, time };
    say(
      `${(time / 1000).toFixed(1).padStart(6)} s ${String(tests).padStart(6)} ${tests === 1 ? "test " : "tests"}  ${describeSize(shader)}`,
    );
  };
}

async function runReduction(
  args: readonly string[],
  folder: string,
  signal: AbortSignal,
  terminal: Terminal,
): Promise<number> {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const command = args.slice(split + 1);
  const { values: flags, positionals: paths } = parseFlags(args.slice(0, split), FLAGS);
  if (paths.length !== 1) throw new UsageError("name one shader, then '--' and a command: see --help");
  if ((flags.predicate === undefined) === (command.length === 0) || command[0] === "")
    throw new UsageError("give a command after '--', or --predicate, but not both");
  const forCommand = (["match", "exit-code", "timeout"] as const).find((flag) => flag in flags);
  if (flags.predicate !== undefined && forCommand) throw new UsageError(`--${forCommand} does not go with --predicate`);

  const [file] = await new ShaderReader(await formatsFor([flags.from], paths), flags).read(paths, terminal);
  if (!PLAIN_FORMATS.includes(file.format))
    throw new UsageError(`${file.name} is ${file.language.name}, and only WGSL and SPIR-V can be reduced`);
  const { output: path = STANDARD } = flags;
  const format =
    formatOf(path, PLAIN_FORMATS) ?? (file.format === BINARY && path === STANDARD ? ASSEMBLY : file.format);
  if (format.language !== file.language)
    throw new UsageError(`the result is in the language of ${file.name}, which does not suit the name ${path}`);
  const write = (shader: Program): void =>
    writeOutputs([{ path, data: encodeOutput(shader, format) }], [...paths, flags.predicate ?? STANDARD], terminal);
  const say = (text: string): void => (flags.quiet ? undefined : terminal.err(`${text}\n`));

  // Some tools tell a shader's stage from its name.
  const name = (paths[0] === STANDARD ? "shader" : parse(paths[0]).name) + file.format.extensions[0];
  const stillFails =
    flags.predicate === undefined
      ? commandPredicate(command, { path: join(folder, name), format: file.format }, flags, signal, say)
      : await modulePredicate(flags.predicate);
  const show = progressMeter(say);
  let latest: ReduceProgress<Program> | undefined;
  const onProgress = (progress: ReduceProgress<Program>): void => {
    // The file always holds the best so far, and one that cannot be written is known at once.
    if (path !== STANDARD && progress.shader !== latest?.shader) write(progress.shader);
    latest = progress;
    show(progress);
  };
  try {
    const smallest = await reduce(file.shader() as Program, stillFails, {
      staysValid: !flags["allow-invalid"],
      signal,
      onProgress,
    });
    if (latest) show(latest, true);
    if (signal.aborted) say("Interrupted: this is the smallest shader so far.");
    if (path === STANDARD) write(smallest);
    return ExitCode.Success;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    reportDiagnostics(error.diagnostics, file, terminal);
    if (!flags["allow-invalid"])
      terminal.err("To reduce a shader that can be parsed but is not valid, add --allow-invalid.\n");
    return ExitCode.InvalidShader;
  }
}

function scratchFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "nanoshade-reduce-"));
  } catch (error) {
    throw new UsageError(`cannot make a folder in ${tmpdir()}: ${reasonFor(error)}`);
  }
}

export const reduceCommand: Command = {
  usage: `Usage: nanoshade reduce FILE [options] -- COMMAND [ARGUMENT...]
       nanoshade reduce FILE [options] --predicate MODULE

Makes a WGSL or SPIR-V shader as small as it can, while it stays valid and the command fails on it as it did at first.
The command is run without a shell, on a scratch file whose path replaces each {}, or else is its last argument.
Ctrl-C stops, and gives the smallest shader so far.

  -o, --output FILE         write here, each time that a smaller shader is found (default: standard output)
  -m, --match REGEX         the command must also print this, on standard output or standard error
      --exit-code N         the command must exit with N, which may be 0
      --timeout SECONDS     the longest that the command may take (default: ${DEFAULT_TIMEOUT_SECONDS})
      --predicate MODULE    ask this module's default export, (shader) => boolean, in place of a command
      --allow-invalid       try shaders that are not valid too
  -q, --quiet               do not show progress
      --from FORMAT         wgsl, spirv or spvasm (default: by magic number or extension, or else wgsl)`,

  async run(args, terminal) {
    const folder = scratchFolder();
    const interruption = new AbortController();
    const interrupt = (): void => interruption.abort();
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
    for (const name of signals) process.once(name, interrupt);
    try {
      return await runReduction(args, folder, interruption.signal, terminal);
    } finally {
      for (const name of signals) process.off(name, interrupt);
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
