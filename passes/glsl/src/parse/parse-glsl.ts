import { type ByStage, definePass, mapStages, stagesLanguage } from "@nanoshade/ir";
import type { Context, Pass, Source, SourceFile } from "@nanoshade/pipeline";
import { addSource, type PreprocessorOptions, preprocess } from "@nanoshade/text";
import { glslSourceLanguage, glslSyntaxLanguage } from "../languages.ts";
import type * as Syntax from "../syntax.ts";
import { Directives } from "./directives.ts";
import { ShaderParser } from "./globals.ts";
import { readVersion } from "./version.ts";

/** Parses files that are read one after another, and adds them to `context.sources`. Only the first can have `#version`. */
export function parseFiles(files: readonly SourceFile[], context: Context<PreprocessorOptions>): Syntax.Module {
  const { version, offset } = readVersion(files[0], addSource(context.sources, files[0]));
  const directives = new Directives(version, offset, context);
  const parser = new ShaderParser(preprocess(files, directives.dialect(), context), directives);
  const { declarations, end } = parser.shader((error) => context.report(error));
  const { extensions, pragmas } = directives;
  return { language: "glsl-syntax", source: context.sources.files, version, extensions, pragmas, declarations, end };
}

const filesOf = (source: Source, name: string): readonly SourceFile[] =>
  typeof source === "string" ? [{ file: name, text: source }] : source;

/**
 * Preprocesses and reads one stage's GLSL. After something that the grammar does not allow, it goes on from the next
 * declaration.
 *
 * Before: `#define TWICE(x) x * 2.0` and `a + TWICE(b)`
 * After:  `(+ a (* b 2.0))`
 */
export const parseGlsl: Pass<Source, Syntax.Module, PreprocessorOptions> = definePass({
  name: "parse-glsl",
  summary: "Preprocesses and reads GLSL text",
  from: glslSourceLanguage,
  to: glslSyntaxLanguage,
  run: (source, context: Context<PreprocessorOptions>) => parseFiles(filesOf(source, ""), context),
});

/** As `parseGlsl`, for stages that are given together. A text with no name is named by its stage. */
export const parseGlslStages: Pass<ByStage<Source>, ByStage<Syntax.Module>, PreprocessorOptions> = definePass({
  name: "parse-glsl-stages",
  summary: "Preprocesses and reads the GLSL text of each stage",
  from: stagesLanguage(glslSourceLanguage),
  to: stagesLanguage(glslSyntaxLanguage),
  run(stages, context: Context<PreprocessorOptions>) {
    const parsed = mapStages(stages, (source, stage) => parseFiles(filesOf(source, stage), context));
    // A span is located in the files of the last program that a pass ran on, so each stage needs those of them all.
    const source = context.sources.files;
    return mapStages(parsed, (syntax) => ({ ...syntax, source }));
  },
});
