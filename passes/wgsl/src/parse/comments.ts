import { makeSpan, SourceError } from "@nanoshade/pipeline";

const REST_OF_LINE = /[^\n\v\f\r\u0085\u2028\u2029]*/y;
const COMMENT_BRACKET = /\/\*|\*\//g;

/** The offset just past the `//` comment at `start`. */
export function skipLineComment(source: string, start: number): number {
  REST_OF_LINE.lastIndex = start;
  REST_OF_LINE.test(source);
  return REST_OF_LINE.lastIndex;
}

/** The offset just past the block comment at `start`. Block comments nest. Spans count from `base`. */
export function skipBlockComment(source: string, start: number, base: number): number {
  COMMENT_BRACKET.lastIndex = start + 2;
  for (let depth = 1; depth > 0; ) {
    if (!COMMENT_BRACKET.test(source)) {
      throw new SourceError("syntax", "this comment is never closed", makeSpan(base + start, base + start + 2));
    }
    depth += source[COMMENT_BRACKET.lastIndex - 1] === "*" ? 1 : -1;
  }
  return COMMENT_BRACKET.lastIndex;
}
