import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, reasonFor, ShaderFiles } from "@nanoshade/files";
import type { Diagnostic } from "@nanoshade/pipeline";
import {
  declarationPathOf,
  declarationsOf,
  importShader,
  isGenerated,
  isShaderName,
  type PluginOptions,
  shaderOfDeclarations,
  writeDeclarations,
} from "@nanoshade/plugin";
import { type Command, ExitCode, parseFlags, UsageError } from "./command.ts";
import { filesUnder } from "./experiment/folders.ts";
import { INPUT_FLAGS, PORTING_FLAGS, PORTING_USAGE, portingOptionsFrom, sourceOptionsFrom } from "./flags.ts";
import { attempt, reportDiagnostics } from "./shaders.ts";

const { define, "include-dir": includeDir, shadertoy, "draws-to": drawsTo } = INPUT_FLAGS;

const FLAGS = {
  ...PORTING_FLAGS,
  define,
  "include-dir": includeDir,
  shadertoy,
  "draws-to": drawsTo,
  exclude: { type: "string" },
  check: { type: "boolean" },
} as const;

interface Trial {
  readonly path: string;
  readonly files: ShaderFiles;
  readonly declarations: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

function trialOf(path: string, options: PluginOptions, folders: readonly string[] | undefined): Trial {
  const files = new ShaderFiles({ folders });
  const text = path.endsWith(".spv") ? "" : decodeText(readFileSync(path), path);
  const { result, diagnostics } = attempt(() => importShader(path, text, options, files));
  return { path, files, declarations: result && declarationsOf(result), diagnostics };
}

const isWanted = (path: string): boolean =>
  isShaderName(shaderOfDeclarations(path) ?? path) && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

function pathsAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return filesUnder(path, isWanted);
  if (stats?.isFile() && isShaderName(path)) return [path];
  throw new UsageError(stats ? `${path} is not a shader that the plugin imports` : `there is no ${path}`);
}

function patternOf(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new UsageError(`--exclude needs a regular expression: ${reasonFor(error)}`);
  }
}

export const typesCommand: Command = {
  usage: `Usage: nanoshade types [FILE or FOLDER]... [options]

Writes the TypeScript declarations of each shader beside it, as a.d.wgsl.ts for a.wgsl, and removes those whose shader
is gone. It never touches a file that it did not write. Give it the options that the plugin has. The default folder is '.'.

      --check               write nothing, and fail if any declarations are out of date
      --exclude PATTERN     leave out the files whose path this regular expression matches
  -D, --define NAME[=TEXT]  define a macro, or a feature for @if, as 1 unless the text is given
  -I, --include-dir DIR     where #include looks after the folder of the file itself
      --shadertoy, --draws-to TARGET
                            as for compile
${PORTING_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals } = parseFlags(args, FLAGS);
    const options = { ...portingOptionsFrom(flags), ...sourceOptionsFrom(flags) };
    const exclude = flags.exclude === undefined ? undefined : patternOf(flags.exclude);
    const paths = [...new Set((positionals.length > 0 ? positionals : ["."]).flatMap(pathsAt))];
    const trials = paths
      .filter((path) => isShaderName(path) && !exclude?.test(resolve(path).replaceAll("\\", "/")))
      .map((path) => trialOf(path, options, flags["include-dir"]));
    // A file that another uses need not be valid by itself.
    const parts = new Set(
      trials.flatMap(({ path, files }) => files.paths.filter((file) => file !== path).map((file) => resolve(file))),
    );
    let hasFailed = false;
    const outdated: string[] = [];
    for (const { path, files, declarations, diagnostics } of trials) {
      if (declarations === undefined && parts.has(resolve(path))) continue;
      const { result, diagnostics: problems } = attempt(() => ({
        isNew: declarations !== undefined && writeDeclarations(path, declarations, flags.check),
        diagnostics,
      }));
      reportDiagnostics(
        problems,
        { name: path, source: () => (files.all.length > 0 ? files.all : undefined) },
        terminal,
      );
      hasFailed ||= problems.some(({ severity }) => severity === "error");
      if (result?.isNew) outdated.push(declarationPathOf(path));
    }
    for (const path of paths) {
      const shader = shaderOfDeclarations(path);
      if (!shader || existsSync(shader) || !isGenerated(path)) continue;
      outdated.push(path);
      if (!flags.check) rmSync(path);
    }
    if (flags.check) for (const path of outdated) terminal.err(`${path} is out of date: run 'nanoshade types'\n`);
    return hasFailed || (flags.check && outdated.length > 0) ? ExitCode.InvalidShader : ExitCode.Success;
  },
};
