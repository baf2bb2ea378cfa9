import { type AnyPass, pipelineOf, type TraceStep } from "@nanoshade/pipeline";
import { type Command, ExitCode, oneOf, parseFlags, UsageError } from "../command.ts";
import { STANDARD, writeOutputs } from "../files.ts";
import {
  INPUT_FLAGS,
  INPUT_USAGE,
  OUTPUT_FLAGS,
  OUTPUT_USAGE,
  specializationFrom,
  spirvOptionsFrom,
} from "../flags.ts";
import { attempt, encodeOutput, FORMATS, formatOf, readShader, reportDiagnostics } from "../shaders.ts";
import { findPass, listPasses } from "./catalogue.ts";
import { diffOf, heading, printed, timeTable } from "./watch.ts";

const FLAGS = {
  ...INPUT_FLAGS,
  ...OUTPUT_FLAGS,
  passes: { type: "string", short: "p" },
  list: { type: "boolean" },
  "print-after": { type: "string", multiple: true },
  diff: { type: "boolean" },
  time: { type: "boolean" },
  verify: { type: "boolean" },
} as const;

const listOf = (text: string): string[] =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

const namesIn = (pass: AnyPass): string[] => pass.passes?.flatMap(namesIn) ?? [pass.name];

export const experimentCommand: Command = {
  usage: `Usage: tsx run-pipeline.ts FILE [options]
       nanoshade pipeline FILE [options]

Runs passes on one shader, and prints the result in whatever language the last one gives.

  -p, --passes A,B,...      passes, standard pipelines, or paths of your own passes, such as ./my-pass.ts
                            (default: the standard pipeline to the other language)
      --list                list the passes and the standard pipelines
      --print-after A,B     print the program after these passes, or after 'all'
      --diff                print what each pass changes
      --time                print how long each pass takes, on standard error
      --verify              freeze each pass's input, and check its output and its declared facts
${OUTPUT_USAGE}
${INPUT_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals: paths } = parseFlags(args, FLAGS);
    if (flags.list) {
      terminal.out(listPasses());
      return ExitCode.Success;
    }
    if (paths.length !== 1) throw new UsageError("name one shader, or '-' for standard input: see --help");
    const file = await readShader(paths[0], oneOf("from", flags.from, FORMATS), terminal);
    const [language, standard] = file.format === "wgsl" ? ["WGSL", "wgsl-to-spirv"] : ["SPIR-V", "spirv-to-wgsl"];
    const pipeline = pipelineOf(await Promise.all(listOf(flags.passes ?? standard).map(findPass)));
    if (pipeline.from.name !== language) {
      throw new UsageError(`${file.name} is ${language}, but '${pipeline.passes[0].name}' takes ${pipeline.from.name}`);
    }
    const { output: path = STANDARD } = flags;
    const format = formatOf(path);
    if (format && pipeline.to.name !== (format === "wgsl" ? "WGSL" : "SPIR-V")) {
      throw new UsageError(`the pipeline gives ${pipeline.to.name}, which does not suit the name ${path}`);
    }
    const watched = flags["print-after"]?.flatMap(listOf) ?? [];
    const absent = watched.find((name) => name !== "all" && !namesIn(pipeline).includes(name));
    if (absent) throw new UsageError(`--print-after names '${absent}', which is not in the pipeline`);

    const times: Pick<TraceStep, "pass" | "milliseconds">[] = [];
    const trace = (step: TraceStep): void => {
      const { pass, milliseconds } = step;
      times.push({ pass, milliseconds });
      if (flags.diff) terminal.out(diffOf(step));
      if (watched.includes(pass.name) || watched.includes("all"))
        terminal.out(heading(`after ${pass.name}`) + printed(step));
    };
    const options = {
      ...specializationFrom(flags),
      ...spirvOptionsFrom(flags),
      file: file.name,
      verify: flags.verify,
      trace,
    };
    const { result, diagnostics } = attempt(() => pipeline.run(file.shader(), options));
    reportDiagnostics(diagnostics, file, terminal);
    if (!result) return ExitCode.InvalidShader;

    const { output } = result;
    if (path === STANDARD && (flags.diff || watched.length > 0)) terminal.out(heading("result"));
    const data = output instanceof Uint32Array ? encodeOutput(output, format) : pipeline.to.print(output);
    writeOutputs([{ path, data }], paths, terminal);
    if (flags.time) terminal.err(timeTable(times));
    return ExitCode.Success;
  },
};
