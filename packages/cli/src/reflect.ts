import { reflect } from "@nanoshade/compiler";
import { type Command, ExitCode, oneOf, parseFlags } from "./command.ts";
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
import { attempt, FORMATS, readShaders, reportDiagnostics, requireInputs } from "./shaders.ts";
import { singleInputOf } from "./stages.ts";

const FLAGS = { ...INPUT_FLAGS, ...PORTING_FLAGS, output: OUTPUT_FLAGS.output } as const;

export const reflectCommand: Command = {
  usage: `Usage: nanoshade reflect FILE... [options]

Describes a shader's entry points, resources, structures and overrides, as JSON. '-' is standard input.
Several SPIR-V files, one for each stage, are described as the module that linking them gives.

  -o, --output FILE         write here
${INPUT_USAGE}
${PORTING_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals: paths } = parseFlags(args, FLAGS);
    requireInputs(paths);
    const options = { ...specializationFrom(flags), ...portingOptionsFrom(flags) };
    const files = await readShaders(paths, oneOf("from", flags.from, FORMATS), terminal);
    const file = singleInputOf(files, options.entryPoint, "name one shader, not several");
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
