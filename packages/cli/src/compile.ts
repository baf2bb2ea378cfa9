import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { compile, type SpirvResult, type WgslResult } from "@nanoshade/compiler";
import { type Command, ExitCode, oneOf, parseFlags, UsageError } from "./command.ts";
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
  readShader,
  reportDiagnostics,
  requireInputs,
} from "./shaders.ts";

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
  }: Partial<Omit<WgslResult, "output" | "overrides">> = result;
  const notes = [
    ...bindings.map(({ name, type, to }) => `'${name}' (${type}) is at @group(${to.group}) @binding(${to.binding})`),
    ...renamed.map(({ kind, from, to }) => `${kind.replace("-", " ")} ${JSON.stringify(from)} is now named '${to}'`),
    ...fixedOverrides.map(
      ({ specId, value }) => `specialization constant ${specId} sizes an array, and is fixed at ${value}`,
    ),
  ];
  return notes.map((note) => `${file}: note: ${note}\n`).join("");
}

export const compileCommand: Command = {
  usage: `Usage: nanoshade compile FILE... [options]

Translates shaders. '-' is standard input. If any shader is invalid, no file is written.

      --to FORMAT           wgsl, spirv or spvasm (default: from --output, or else the other language)
  -d, --out-dir DIR         write each result here, keeping the layout of the input folders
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
    if (outDir === undefined && paths.length > 1) throw new UsageError("several shaders need --out-dir");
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

    const base = commonFolder(paths);
    const outputs: Output[] = [];
    const metadata = new Map<string, object>();
    for (const path of paths) {
      const file = await readShader(path, from, terminal);
      const format = to ?? (minify || file.format !== "wgsl" ? "wgsl" : toTerminal ? "spvasm" : "spirv");
      const target = format === "wgsl" ? "wgsl" : "spirv";
      const { result, diagnostics } = attempt(() =>
        compile(file.shader(), { ...options, to: target, file: file.name }),
      );
      reportDiagnostics(diagnostics, file, terminal);
      if (!result) continue;
      if (!flags.metadata) terminal.err(notesOn(result, file.name));
      outputs.push({
        path: outDir === undefined ? output : pathIn(outDir, base, path, format),
        data: encodeOutput(result.output, format),
      });
      metadata.set(file.name, { ...result, output: undefined });
    }
    if (outputs.length < paths.length) return ExitCode.InvalidShader;
    if (flags.metadata)
      outputs.push({ path: flags.metadata, data: `${JSON.stringify(Object.fromEntries(metadata), null, 2)}\n` });
    writeOutputs(outputs, paths, terminal);
    return ExitCode.Success;
  },
};
