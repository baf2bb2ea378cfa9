import { skipBlockComment, skipLineComment } from "../parse/comments.ts";
import { Lexer } from "../parse/lexer.ts";
import { SEPARATOR } from "./languages.ts";

const BLANKS = /\p{Pattern_White_Space}*/uy;
const WORD = /[_\p{XID_Start}]\p{XID_Continue}*/uy;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function pastBlanks(text: string, start: number, base: number): number {
  for (let at = endOf(BLANKS, text, start); ; at = endOf(BLANKS, text, at)) {
    if (text.startsWith("//", at)) at = skipLineComment(text, at);
    else if (text.startsWith("/*", at)) at = skipBlockComment(text, at, base);
    else return at;
  }
}

/** The words of the path at `start`, which may have blanks and comments among them, and where the last one ends. */
export function scanPath(text: string, start: number, base: number): { segments: string[]; end: number } {
  let end = endOf(WORD, text, start);
  const segments = [text.slice(start, end)];
  for (;;) {
    const separator = pastBlanks(text, end, base);
    if (!text.startsWith(SEPARATOR, separator)) return { segments, end };
    const next = pastBlanks(text, separator + SEPARATOR.length, base);
    if (endOf(WORD, text, next) === next) return { segments, end };
    end = endOf(WORD, text, next);
    segments.push(text.slice(next, end));
  }
}

/** Gives a whole path as one identifier, so that it can stand wherever a name can, even in a template list. */
export class PathLexer extends Lexer {
  protected override word(start: number): number {
    const { segments, end } = scanPath(this.source, start, this.base);
    return segments.length > 1 ? this.add("identifier", this.source.slice(start, end), start) : super.word(start);
  }
}
