/** Compiles one imported file, with all that it names. It knows of no bundler. */
import { dirname, resolve } from "node:path";
import { compile, reflect, type Shader, type ToWgsl, type WgslResult } from "@nanoshade/compiler";
import { type ShaderFiles, UsageError } from "@nanoshade/files";
import { type GlslInputResult, type GlslProgram, glsl, glslReader } from "@nanoshade/glsl";
import { eachStage, type MovedBinding, mapStages } from "@nanoshade/ir";
import { type Diagnostic, messageOf, type Source } from "@nanoshade/pipeline";
import { type AnyLanguage, stageOfName } from "@nanoshade/routes";
import { spirv } from "@nanoshade/spirv";
import { needsLinking, type Reflection, wesl, wgsl, wgslToTree, withWholeConditions } from "@nanoshade/wgsl";
import { constantsOf, type ExportedConstant } from "./generate/constants.ts";
import { isStagesFile, languageOf } from "./kinds.ts";
import type { ImportOptions } from "./options.ts";
import { refusal } from "./refusal.ts";
import { parseStagesFile } from "./stages-file.ts";

export interface ImportedShader {
  /** The WGSL to ship. */
  readonly code: string;
  /** Under the author's names, however `code` is minified. */
  readonly reflection: Reflection;
  readonly constants: readonly ExportedConstant[];
  /** Only a shader that was ported has these. */
  readonly bindings?: MovedBinding[];
  readonly program?: GlslProgram;
  readonly diagnostics: readonly Diagnostic[];
}

/** What `compile` is given. Its language is known only now, so its types are not. */
interface Request {
  readonly from: AnyLanguage;
  readonly input: unknown;
  readonly options: object;
}

function opened(file: string, files: ShaderFiles, text?: string): Source | Uint8Array {
  try {
    return languageOf(file) === spirv ? files.openBinary(file) : files.open(file, text);
  } catch (error) {
    throw refusal(messageOf(error));
  }
}

function linkingRequest(file: string, text: string, files: ShaderFiles): Request {
  const { paths, options } = parseStagesFile(text);
  const [from, ...others] = eachStage(paths).map(([, path]) => languageOf(path));
  if ((from !== glsl && from !== spirv) || others.some((other) => other !== from))
    throw refusal("the stages to link must all be GLSL files, or all be .spv files");
  return {
    from,
    input: mapStages(paths, (path) => opened(resolve(dirname(file), path), files)),
    options: { ...options },
  };
}

/** Plain WGSL is judged as a browser would judge it, and is shipped as it was written. */
function isPlain(text: string, { defines = {} }: ImportOptions): boolean {
  return !needsLinking(text) && !Object.keys(defines).some((macro) => text.includes(macro.split("(")[0]));
}

function requestFor(file: string, text: string, options: ImportOptions, files: ShaderFiles): Request {
  if (isStagesFile(file)) return linkingRequest(file, text, files);
  const from = languageOf(file);
  const input = opened(file, files, text);
  if (from === glsl && !options.shadertoy && !stageOfName(file, glsl))
    throw refusal(
      "GLSL does not say its stage: put .vert, .frag or .comp in the file's name, or list it in a .stages file",
    );
  if (from === glsl || from === spirv) return { from, input, options: {} };
  if (from === wgsl && isPlain(text, options)) return { from, input, options: {} };
  try {
    return { from: wesl, input, options: files.optionsFor(file) };
  } catch (error) {
    throw error instanceof UsageError ? refusal(error.message) : error;
  }
}

/** The options that only another language has would be refused. */
function optionsOf(from: AnyLanguage, options: object): object {
  const isForeign = (key: string): boolean => key in (glslReader.options ?? {}) && !(key in (from.options ?? {}));
  return Object.fromEntries(Object.entries(options).filter(([key]) => !isForeign(key)));
}

/** `text` is what the file holds, unless it is SPIR-V. `files` learns of each file that is read. Throws `CompileError`. */
export function importShader(file: string, text: string, given: ImportOptions, files: ShaderFiles): ImportedShader {
  const { from, input, options: more } = requestFor(file, text, given, files);
  const options: ImportOptions = optionsOf(from, { ...given, include: files.include, ...more });
  const translated = (changes: ImportOptions): WgslResult & Partial<GlslInputResult> =>
    compile(input as Shader, { ...options, ...changes, from, to: "wgsl" } as ToWgsl);
  const plain = translated({ optimize: false, minify: false });
  // The author's own text is kept if it can be, so that the browser's messages have the author's line numbers.
  const readable = from === wgsl ? text : withWholeConditions(plain.output);
  const unminified = (): string => (options.optimize ? withWholeConditions(translated({}).output) : readable);
  return {
    code: options.minify ? translated({ keepNames: options.keepNames ?? true }).output : unminified(),
    reflection: reflect(readable),
    constants: constantsOf(wgslToTree.run(readable, {}).output),
    bindings: from.frontEnd?.isStrict ? undefined : plain.bindings,
    program: plain.program,
    diagnostics: plain.diagnostics,
  };
}
