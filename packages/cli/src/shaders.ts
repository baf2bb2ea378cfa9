import { extname } from "node:path";
import { CompileError, type Diagnostic, formatDiagnostics } from "@nanoshade/pipeline";
import type { AnyLanguage } from "@nanoshade/routes";
import { spirv } from "@nanoshade/spirv";
import { assemble, decode, disassemble, MAGIC } from "@nanoshade/spirv-format";
import { wgsl } from "@nanoshade/wgsl";
import { type Terminal, UsageError } from "./command.ts";
import { displayName, readBytes, textOf } from "./files.ts";

export const EXTENSIONS = { wgsl: ".wgsl", spirv: ".spv", spvasm: ".spvasm" } as const;

export type Format = keyof typeof EXTENSIONS;

export const FORMATS = Object.keys(EXTENSIONS) as Format[];

export const formatOf = (path: string): Format | undefined =>
  FORMATS.find((format) => EXTENSIONS[format] === extname(path).toLowerCase());

/** A shader from a file, with what it takes to report on it. */
export interface InputFile {
  readonly name: string;
  readonly language: AnyLanguage;
  /** What diagnostics point into. A binary has none. */
  readonly source: string | undefined;
  /** Text or SPIR-V words. Throws `CompileError` at bad assembly or a bad binary. */
  shader(): string | Uint32Array;
}

/** One in a language that needs no import. */
export interface ShaderFile extends InputFile {
  readonly format: Format;
}

/** No text starts so, in either byte order. */
function hasSpirvMagic(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return bytes.length >= 4 && [true, false].some((isLittleEndian) => view.getUint32(0, isLittleEndian) === MAGIC);
}

export const languageOfFormat = (format: Format): AnyLanguage => (format === "wgsl" ? wgsl : spirv);

/** The format is `from` if given, or else SPIR-V if it starts so, or else that of the extension, or else WGSL. */
export function shaderFileOf(bytes: Uint8Array, path: string, from: Format | undefined): ShaderFile {
  const name = displayName(path);
  const format = from ?? (hasSpirvMagic(bytes) ? "spirv" : (formatOf(path) ?? "wgsl"));
  const language = languageOfFormat(format);
  if (format === "spirv") return { name, format, language, source: undefined, shader: () => decode(bytes).words };
  const source = textOf(bytes, path);
  return { name, format, language, source, shader: () => (format === "wgsl" ? source : assemble(source)) };
}

export async function readShader(path: string, from: Format | undefined, terminal: Terminal): Promise<ShaderFile> {
  return shaderFileOf(await readBytes(path, terminal), path, from);
}

export async function readShaders(
  paths: readonly string[],
  from: Format | undefined,
  terminal: Terminal,
): Promise<ShaderFile[]> {
  const files: ShaderFile[] = [];
  for (const path of paths) files.push(await readShader(path, from, terminal));
  return files;
}

export function reportDiagnostics(
  diagnostics: readonly Diagnostic[],
  { name, source }: Pick<ShaderFile, "name" | "source">,
  terminal: Terminal,
): void {
  if (diagnostics.length > 0)
    terminal.err(`${formatDiagnostics(diagnostics, { file: name, source, color: terminal.color })}\n`);
}

/** Runs something that may find a shader invalid. Gives its result, if there is one, and the diagnostics either way. */
export function attempt<Result extends { readonly diagnostics: readonly Diagnostic[] }>(
  action: () => Result,
): { result: Result | undefined; diagnostics: readonly Diagnostic[] } {
  try {
    const result = action();
    return { result, diagnostics: result.diagnostics };
  } catch (error) {
    if (error instanceof CompileError) return { result: undefined, diagnostics: error.diagnostics };
    throw error;
  }
}

/** The contents of an output file. */
export function encodeOutput(output: string | Uint32Array, format: Format | undefined): string | Uint8Array {
  if (typeof output === "string") return output;
  return format === "spirv" ? new Uint8Array(output.buffer, output.byteOffset, output.byteLength) : disassemble(output);
}

export function requireInputs(paths: readonly string[]): void {
  if (paths.length === 0) throw new UsageError("name a shader, or '-' for standard input: see --help");
}
