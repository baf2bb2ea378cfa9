import { reflect } from "@nanoshade/compiler";
import { type Command, ExitCode, parseFlags } from "./command.ts";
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
import { formatsFor } from "./formats.ts";
import { attempt, reportDiagnostics, requireInputs, ShaderReader } from "./shaders.ts";
import { callFor, singleInputOf } from "./stages.ts";

const FLAGS = { ...INPUT_FLAGS, ...PORTING_FLAGS, output: OUTPUT_FLAGS.output } as const;

export const reflectCommand: Command = {
  usage: `Usage: nanoshade reflect FILE... [options]

Describes a shader's entry points, resources, structures and overrides, as JSON. '-' is standard input.
Several SPIR-V or GLSL files, one for each stage, are described as the module that linking them gives.

  -o, --output FILE         write here
${INPUT_USAGE}
${PORTING_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals: paths } = parseFlags(args, FLAGS);
    requireInputs(paths);
    const options = { ...specializationFrom(flags), ...portingOptionsFrom(flags) };
    const reader = new ShaderReader(await formatsFor([flags.from], paths), flags);
    const files = await reader.read(paths, terminal);
    const file = singleInputOf(files, options.entryPoint, "name one shader, not several");
    const { result, diagnostics } = attempt(() => ({
      reflection: reflect(...callFor(file, options)),
      diagnostics: [],
    }));
    reportDiagnostics(diagnostics, file, terminal);
    if (!result) return ExitCode.InvalidShader;
    writeOutputs(
      [{ path: flags.output ?? STANDARD, data: `${JSON.stringify(result.reflection, null, 2)}\n` }],
      [...paths, ...reader.textPaths],
      terminal,
    );
    return ExitCode.Success;
  },
};
