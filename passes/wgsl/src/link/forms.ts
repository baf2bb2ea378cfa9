/** Tells which additions to WGSL a text uses, without parsing it. */

import { SourceError } from "@nanoshade/pipeline";
import { skipBlockComment, skipLineComment } from "../parse/comments.ts";

function hasOutsideComments(text: string, wanted: string): boolean {
  const pattern = new RegExp(`//|/\\*|${wanted}`, "gu");
  try {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (match[0] === "//") pattern.lastIndex = skipLineComment(text, match.index);
      else if (match[0] === "/*") pattern.lastIndex = skipBlockComment(text, match.index, 0);
      else return true;
    }
  } catch (error) {
    // The rest is a comment that is never closed, which parsing reports.
    if (!(error instanceof SourceError)) throw error;
  }
  return false;
}

/** `#version` is left for the lexer, which says that the text is GLSL. */
export const hasDirectives = (text: string): boolean => text.includes("#") && hasOutsideComments(text, "#(?!version)");

export const hasWeslSyntax = (text: string): boolean =>
  hasOutsideComments(text, String.raw`::|@\s*if(?!\p{XID_Continue})|(?<!\p{XID_Continue})import\s+[_{\p{XID_Start}]`);

/** Whether a text has a `#` directive, an `import`, a path or an `@if`, so that it must be read as `wesl`. */
export const needsLinking = (text: string): boolean => hasDirectives(text) || hasWeslSyntax(text);
