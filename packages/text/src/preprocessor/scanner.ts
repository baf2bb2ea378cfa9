/** Splits the text of one file into tokens, past its comments and its continued lines. */

import { makeSpan, SourceError } from "@nanoshade/pipeline";
import { DirectiveLine, makeToken, type Token, type TokenKind, type TokenRules } from "./tokens.ts";

const CONTINUATION = /\\(?:\r\n?|\n)/g;
const BLANKS = /[ \t\v\f]+/y;
const BLANK_LINES = /[ \t\v\f\r\n]+/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** What can start neither a comment nor a string. */
const PLAIN_TEXT = /[^\r\n/"]*/y;
const STRING = /"[^"\r\n]*"/y;
const COMMENT_END = /\*\//g;
const COMMENT_EDGE = /\*\/|\/\*/g;

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, HASH, STAR, DOT, SLASH, ZERO, NINE, CAPITAL_A] = [
  9, 10, 13, 32, 34, 35, 42, 46, 47, 48, 57, 65,
];

/** Where a match that starts at `at` ends, or 0 if there is none. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

export class Scanner {
  private readonly rules: TokenRules;
  /** With each continued line joined to the next. */
  private readonly text: string;
  /** Where lines were joined, the last first, and how many characters went there. */
  private readonly joins: { at: number; length: number }[] = [];
  /** What makes a position in `text` an offset among all files. It grows at each join. */
  private shift: number;
  private at: number;
  private isLineStart = true;

  /** `base` is where the text starts among all the files. */
  constructor(text: string, base: number, rules: TokenRules) {
    let removed = 0;
    this.rules = rules;
    this.text = text.replace(CONTINUATION, ({ length }, at: number) => {
      this.joins.push({ at: at - removed, length });
      removed += length;
      return "";
    });
    this.joins.reverse();
    this.shift = base;
    this.at = text[0] === "\uFEFF" ? 1 : 0;
  }

  /** The next token. It is an `end` at the end of the file or, if `staysOnLine`, of the line. */
  next(staysOnLine: boolean): Token {
    const { text, rules } = this;
    let start = this.at;
    let code = text.charCodeAt(start);
    while (code <= SPACE || code === SLASH) {
      if (code === SPACE && text.charCodeAt(start + 1) > SPACE) start++;
      else {
        const after = this.pastBlank(start, code, staysOnLine);
        if (after === 0) break;
        start = after;
      }
      code = text.charCodeAt(start);
    }
    let kind: TokenKind = "symbol";
    let end = 0;
    if (code >= CAPITAL_A) {
      end = endOf(rules.name, text, start);
      if (end > 0) kind = "name";
    } else if ((code >= ZERO && code <= NINE) || code === DOT) {
      end = endOf(rules.number, text, start);
      if (end > 0) kind = "number";
    } else if (code === QUOTE) {
      end = endOf(STRING, text, start);
      if (end > 0) kind = "string";
    } else if (code === HASH) {
      if (this.isLineStart) kind = "directive";
      else if (text.charCodeAt(start + 1) === HASH) end = start + 2;
    } else if (start >= text.length || code === LINE_FEED || code === RETURN) kind = "end";
    if (kind === "end") end = start;
    else end ||= endOf(rules.operator, text, start) || start + (code >= 0xd800 && code < 0xdc00 ? 2 : 1);
    const isSpaced = start > this.at;
    this.at = end;
    this.isLineStart = false;
    if (this.joins.length === 0)
      return makeToken(kind, text.slice(start, end), start + this.shift, end + this.shift, isSpaced, "file");
    return makeToken(kind, text.slice(start, end), this.offsetOf(start), this.offsetOf(end - 1) + 1, isSpaced, "file");
  }

  /** Reads what follows the name of a directive. */
  lineAfter(name: Token): DirectiveLine {
    const tokens: Token[] = [];
    for (let token = this.next(true); token.kind !== "end"; token = this.next(true)) tokens.push(token);
    return new DirectiveLine(name, tokens);
  }

  /** Passes over the rest of the line and those that follow, and gives the next `directive` or the `end`. */
  nextDirective(): Token {
    for (;;) {
      do this.at = endOf(PLAIN_TEXT, this.text, this.at);
      while (this.next(true).kind !== "end");
      const token = this.next(false);
      if (token.kind === "directive" || token.kind === "end") return token;
    }
  }

  /** Where the blanks or the comment at `start` end, or 0 if there are none. */
  private pastBlank(start: number, code: number, staysOnLine: boolean): number {
    const { text } = this;
    if (code === SLASH) {
      const second = text.charCodeAt(start + 1);
      return second === SLASH ? endOf(REST_OF_LINE, text, start) : second === STAR ? this.pastComment(start) : 0;
    }
    if (code < TAB) return 0;
    if (code !== LINE_FEED && code !== RETURN) return endOf(BLANKS, text, start);
    if (staysOnLine) return 0;
    this.isLineStart = true;
    return endOf(BLANK_LINES, text, start);
  }

  private pastComment(start: number): number {
    const edge = this.rules.nestsComments ? COMMENT_EDGE : COMMENT_END;
    let at = start + 2;
    let depth = 1;
    while (depth > 0 && at > 0) {
      at = endOf(edge, this.text, at);
      depth += this.text[at - 1] === "/" ? -1 : 1;
    }
    if (at > 0) return at;
    const offset = this.offsetOf(start);
    throw new SourceError("syntax", "this comment is never closed", makeSpan(offset, offset + 2));
  }

  /** Positions must be asked for in order. */
  private offsetOf(position: number): number {
    const { joins } = this;
    for (let join = joins.at(-1); join && join.at <= position; join = joins.at(-1)) {
      this.shift += join.length;
      joins.pop();
    }
    return position + this.shift;
  }
}
