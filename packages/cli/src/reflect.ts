import { reflect } from "@nanoshade/compiler";
import { type Command, ExitCode, oneOf, parseFlags, UsageError } from "./command.ts";
import { STANDARD, writeOutputs } from "./files.ts";
import {
  INPUT_FLAGS,
  INPUT_USAGE,
  OUTPUT_FLAGS,
  PORTING_FLAGS,
  PORTING_USAGE,
  portingOptionsFrom,
  specializationFrom,
} from "./flags.ts";
import { attempt, FORMATS, readShader, reportDiagnostics } from "./shaders.ts";

const FLAGS = { ...INPUT_FLAGS, ...PORTING_FLAGS, output: OUTPUT_FLAGS.output } as const;

export const reflectCommand: Command = {
  usage: `Usage: nanoshade reflect FILE [options]

Describes a shader's entry points, resources, structures and overrides, as JSON. '-' is standard input.

  -o, --output FILE         write here
${INPUT_USAGE}
${PORTING_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals: paths } = parseFlags(args, FLAGS);
    if (paths.length !== 1) throw new UsageError("name one shader, or '-' for standard input: see --help");
    const options = { ...specializationFrom(flags), ...portingOptionsFrom(flags) };
    const file = await readShader(paths[0], oneOf("from", flags.from, FORMATS), terminal);
    const { result, diagnostics } = attempt(() => ({ reflection: reflect(file.shader(), options), diagnostics: [] }));
    reportDiagnostics(diagnostics, file, terminal);
    if (!result) return ExitCode.InvalidShader;
    writeOutputs(
      [{ path: flags.output ?? STANDARD, data: `${JSON.stringify(result.reflection, null, 2)}\n` }],
      paths,
      terminal,
    );
    return ExitCode.Success;
  },
};
