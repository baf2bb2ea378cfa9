import { definePass, LIMITS } from "@nanoshade/ir";
import {
  type Context,
  contentStart,
  makeSpan,
  type Pass,
  type Source,
  SourceError,
  SourceIndex,
  sourceLength,
} from "@nanoshade/pipeline";
import { syntaxLanguage, wgslSourceLanguage } from "../grammar/languages.ts";
import type * as Syntax from "../syntax.ts";
import { emptyContents, ModuleParser } from "./declarations.ts";

const MAX_ERRORS = 20;

/** Gives a function that reports a syntax error, and says whether parsing should go on. */
export function errorReporter(context: Pick<Context, "report">): (error: SourceError) => boolean {
  let errors = 0;
  return (error) => {
    if (++errors <= MAX_ERRORS) context.report(error);
    return errors <= MAX_ERRORS;
  };
}

/**
 * Reads WGSL text, or several files as one module. After something that the grammar does not allow, it goes on from the
 * next function, structure or file.
 *
 * Before: `a<b>(c) + d * 2`
 * After:  `(+ (a<b> c) (* d 2))`
 */
export const parse: Pass<Source, Syntax.Module> = definePass({
  name: "parse",
  summary: "Reads WGSL text",
  from: wgslSourceLanguage,
  to: syntaxLanguage,
  run: (source, context) => parseWith(ModuleParser, source, context),
});

export function parseWith(Parser: typeof ModuleParser, source: Source, context: Context): Syntax.Module {
  if (sourceLength(source) > LIMITS.sourceLength) {
    throw new SourceError("limit", `the source is longer than ${LIMITS.sourceLength} characters`, makeSpan(0, 1));
  }
  const accept = errorReporter(context);
  const sources = new SourceIndex(source);
  const contents = emptyContents();
  for (const file of sources.files) {
    try {
      new Parser(file.text, sources.add(file), contentStart(file)).file(contents, accept);
    } catch (error) {
      if (!(error instanceof SourceError) || !accept(error)) throw error;
    }
  }
  // A loaded shader must not see later changes to the caller's list.
  return { language: "syntax", source: typeof source === "string" ? source : sources.files, ...contents };
}
