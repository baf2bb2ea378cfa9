import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { check, compile, type ShaderOptions, type SpirvResult, type WgslResult } from "@nanoshade/compiler";
import type { Stage } from "@nanoshade/ir";
import { type Command, ExitCode, oneOf, parseFlags, type Terminal, UsageError } from "./command.ts";
import { type Output, STANDARD, writeOutputs } from "./files.ts";
import {
  INPUT_FLAGS,
  INPUT_USAGE,
  OUTPUT_FLAGS,
  OUTPUT_USAGE,
  PORTING_FLAGS,
  PORTING_USAGE,
  portingOptionsFrom,
  specializationFrom,
  spirvOptionsFrom,
  TARGET_FLAGS,
  TARGET_USAGE,
  targetFrom,
} from "./flags.ts";
import {
  attempt,
  EXTENSIONS,
  encodeOutput,
  FORMATS,
  type Format,
  formatOf,
  readShaders,
  reportDiagnostics,
  requireInputs,
  type ShaderFile,
} from "./shaders.ts";
import { type Input, isRenderPair, linkedInput, singleInputOf, stageFilesOf } from "./stages.ts";

const FLAGS = {
  ...INPUT_FLAGS,
  ...OUTPUT_FLAGS,
  ...TARGET_FLAGS,
  ...PORTING_FLAGS,
  to: { type: "string" },
  optimize: { type: "boolean", short: "O" },
  minify: { type: "boolean" },
  "out-dir": { type: "string", short: "d" },
  metadata: { type: "string" },
  "no-link": { type: "boolean" },
} as const;

/** The deepest folder that holds all of these files. */
function commonFolder(paths: readonly string[]): string {
  let folder = dirname(resolve(paths[0]));
  for (const path of paths) {
    while (relative(folder, path).split(sep)[0] === "..") folder = dirname(folder);
  }
  return folder;
}

function pathIn(outDir: string, base: string, input: string, format: Format): string {
  const { dir, name } = parse(relative(base, input));
  return join(outDir, dir, name + EXTENSIONS[format]);
}

/** What the host must now do differently. It is in the metadata, and is said aloud when that is not asked for. */
function notesOn(result: SpirvResult | WgslResult, file: string): string {
  const {
    bindings = [],
    renamed = [],
    fixedOverrides = [],
  }: Partial<Pick<WgslResult, "bindings" | "renamed" | "fixedOverrides">> = result;
  const notes = [
    ...bindings.map(({ name, type, to }) => `'${name}' (${type}) is at @group(${to.group}) @binding(${to.binding})`),
    ...renamed.map(({ kind, from, to }) => `${kind.replace("-", " ")} ${JSON.stringify(from)} is now named '${to}'`),
    ...fixedOverrides.map(
      ({ specId, value }) => `specialization constant ${specId} sizes an array, and is fixed at ${value}`,
    ),
  ];
  return notes.map((note) => `${file}: note: ${note}\n`).join("");
}

const NEEDS_FOLDER = "several shaders need --out-dir";

/** What one output is made from. */
interface Unit {
  /** Its key in the metadata. */
  readonly name: string;
  readonly input: Input;
  readonly onlyStage?: Stage;
}

const unitOf = (input: Input): Unit => ({ name: input.name, input });

/** A unit for each file. A vertex shader and a fragment shader are linked if they can be: a batch may hold any two. */
function linkedUnits(files: readonly ShaderFile[], options: ShaderOptions, terminal: Terminal): Unit[] {
  const stages = stageFilesOf(files, options.entryPoint);
  if (!stages || !isRenderPair(stages)) return files.map(unitOf);
  const errorIn = (input: Input): string | undefined =>
    check(input.shader(), options).find(({ severity }) => severity === "error")?.message;
  const input = linkedInput(stages);
  const problem = errorIn(input);
  if (problem === undefined) return [...stages].map(([onlyStage, { name }]) => ({ name, input, onlyStage }));
  if (!files.some(errorIn))
    terminal.err(`${input.name}: warning: these are translated apart, and make no pipeline together: ${problem}\n`);
  return files.map(unitOf);
}

export const compileCommand: Command = {
  usage: `Usage: nanoshade compile FILE... [options]

Translates shaders. '-' is standard input. If any shader is invalid, no file is written.
SPIR-V files, one for each stage, are linked into one module. With --out-dir, each keeps a module of its own.

      --to FORMAT           wgsl, spirv or spvasm (default: from --output, or else the other language)
  -d, --out-dir DIR         write each result here, keeping the layout of the input folders
      --no-link             with --out-dir, translate a vertex and a fragment shader as if each were alone
      --metadata FILE       write what the host needs to know, such as the ids of overrides, as JSON
  -O, --optimize            make the shader smaller and faster
      --minify              write the shortest WGSL
${OUTPUT_USAGE}
${INPUT_USAGE}
${TARGET_USAGE}
${PORTING_USAGE}`,

  async run(args, terminal) {
    const { values: flags, positionals: paths } = parseFlags(args, FLAGS);
    const { output = STANDARD, "out-dir": outDir } = flags;
    requireInputs(paths);
    if (outDir !== undefined && flags.output !== undefined)
      throw new UsageError("give --output or --out-dir, not both");
    const areApart = flags["no-link"] || (!flags.from && paths.every((path) => formatOf(path) === "wgsl"));
    if (outDir === undefined && paths.length > 1 && areApart) throw new UsageError(NEEDS_FOLDER);
    if (outDir !== undefined && paths.includes(STANDARD))
      throw new UsageError("standard input has no name: use --output");
    const from = oneOf("from", flags.from, FORMATS);
    const to = oneOf("to", flags.to, FORMATS) ?? formatOf(output);
    const toTerminal = outDir === undefined && output === STANDARD;
    if (!to && !toTerminal && outDir === undefined)
      throw new UsageError(`the name ${output} does not show a format: add --to`);
    if (to === "spirv" && toTerminal && terminal.interactive) {
      throw new UsageError("a terminal cannot show a binary: use --output, or --to spvasm");
    }
    const { optimize, minify } = flags;
    if (minify && to !== undefined && to !== "wgsl") throw new UsageError("--minify writes WGSL, not SPIR-V");
    const options = {
      ...specializationFrom(flags),
      ...spirvOptionsFrom(flags),
      ...targetFrom(flags),
      ...portingOptionsFrom(flags),
      optimize,
      minify,
    };

    const files = await readShaders(paths, from, terminal);
    // SPIR-V output needs no change to go with another stage.
    const mayLink = !flags["no-link"] && (to ?? "wgsl") === "wgsl";
    const units =
      outDir === undefined
        ? [unitOf(singleInputOf(files, options.entryPoint, NEEDS_FOLDER))]
        : mayLink
          ? linkedUnits(files, options, terminal)
          : files.map(unitOf);

    const base = commonFolder(paths);
    const outputs: Output[] = [];
    const metadata = new Map<string, object>();
    for (const [i, { name, input, onlyStage }] of units.entries()) {
      const format = to ?? (minify || input.format !== "wgsl" ? "wgsl" : toTerminal ? "spvasm" : "spirv");
      const target = format === "wgsl" ? "wgsl" : "spirv";
      const { result, diagnostics } = attempt(() =>
        compile(input.shader(), { ...options, to: target, file: name, onlyStage }),
      );
      reportDiagnostics(diagnostics, { name, source: input.source }, terminal);
      if (!result) continue;
      if (!flags.metadata) terminal.err(notesOn(result, name));
      outputs.push({
        path: outDir === undefined ? output : pathIn(outDir, base, paths[i], format),
        data: encodeOutput(result.output, format),
      });
      metadata.set(name, { ...result, output: undefined });
    }
    if (outputs.length < units.length) return ExitCode.InvalidShader;
    if (flags.metadata)
      outputs.push({ path: flags.metadata, data: `${JSON.stringify(Object.fromEntries(metadata), null, 2)}\n` });
    writeOutputs(outputs, paths, terminal);
    return ExitCode.Success;
  },
};
