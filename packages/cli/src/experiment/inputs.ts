/** Finds the shaders and the pipeline that the command line names. */
import { statSync } from "node:fs";
import { lowerForSpirv, passes, spirvToTree, wgslToTree } from "@nanoshade/compiler";
import { type AnyPass, type Pipeline, pipelineOf } from "@nanoshade/pipeline";
import { listOf, UsageError } from "../command.ts";
import { STANDARD } from "../files.ts";
import { type Format, formatOf, type ShaderFile } from "../shaders.ts";
import { findPass } from "./catalogue.ts";
import { shadersUnder } from "./folders.ts";

export interface NamedPipeline {
  /** As the user wrote it. */
  readonly name: string;
  readonly pipeline: Pipeline<unknown, unknown>;
}

export const languageOf = (format: Format): string => (format === "wgsl" ? "WGSL" : "SPIR-V");

export async function pipelineNamed(name: string): Promise<NamedPipeline> {
  return { name, pipeline: pipelineOf(await Promise.all(listOf(name).map(findPass))) };
}

export const standardFor = (format: Format): string => (format === "wgsl" ? "wgsl-to-spirv" : "spirv-to-wgsl");

export function isFolder(path: string): boolean {
  try {
    return path !== STANDARD && statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

/** Replaces each folder by its shaders in `language`. With none given, that is WGSL if the folder has any. */
export function expandFolders(paths: readonly string[], language: string | undefined): string[] {
  const expanded = paths.flatMap((path) => {
    if (!isFolder(path)) return [path];
    const found = shadersUnder(path);
    const among = (wanted: string): string[] => found.filter((each) => languageOf(formatOf(each) as Format) === wanted);
    const chosen = among(language ?? (among("WGSL").length > 0 ? "WGSL" : "SPIR-V"));
    if (chosen.length === 0) throw new UsageError(`there is no ${language ? `${language} ` : ""}shader in ${path}`);
    return chosen;
  });
  return [...new Set(expanded)];
}

/** For each language of shaders, the passes that bring one to each language of the compiler's own. */
const FRONT_ENDS: Readonly<Record<string, Readonly<Record<string, readonly AnyPass[] | undefined>>>> = {
  WGSL: { Tree: [wgslToTree], Graph: [wgslToTree, lowerForSpirv, passes.linearize] },
  "SPIR-V": { Tree: [spirvToTree], Graph: [passes.readSpirv] },
};

/** The pipeline as it runs on these shaders: one that starts at Tree or at Graph gets a front end. */
export function fittedTo(files: readonly ShaderFile[], { name, pipeline: given }: NamedPipeline): NamedPipeline {
  const frontEnd = FRONT_ENDS[languageOf(files[0].format)][given.from.name];
  const pipeline = frontEnd ? pipelineOf([...frontEnd, given]) : given;
  const misfit = files.find(({ format }) => languageOf(format) !== pipeline.from.name);
  if (!misfit) return { name, pipeline };
  throw new UsageError(
    `${misfit.name} is ${languageOf(misfit.format)}, but '${pipeline.passes[0].name}' takes ${pipeline.from.name}`,
  );
}
