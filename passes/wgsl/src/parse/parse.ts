import { definePass, LIMITS } from "@nanoshade/ir";
import { makeSpan, type Pass, SourceError } from "@nanoshade/pipeline";
import { syntaxLanguage, wgslLanguage } from "../grammar/languages.ts";
import type * as Syntax from "../syntax.ts";
import { ModuleParser } from "./declarations.ts";

/**
 * Reads WGSL text. After something that the grammar does not allow, it goes on from the next function or structure.
 *
 * Before: `a<b>(c) + d * 2`
 * After:  `(+ (a<b> c) (* d 2))`
 */
export const parse: Pass<string, Syntax.Module> = definePass({
  name: "parse",
  summary: "Reads WGSL text",
  from: wgslLanguage,
  to: syntaxLanguage,
  run(source, context) {
    if (source.length > LIMITS.sourceLength) {
      throw new SourceError("limit", `the source is longer than ${LIMITS.sourceLength} characters`, makeSpan(0, 1));
    }
    return new ModuleParser(source).module(source, (error) => context.report(error));
  },
});
