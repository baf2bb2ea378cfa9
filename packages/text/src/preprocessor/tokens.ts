import { makeSpan, type Note, SourceError, type Span } from "@nanoshade/pipeline";

/** A `directive` is a `#` that starts a line. A character that the language has no use for is a `symbol`. */
export type TokenKind = "name" | "number" | "string" | "symbol" | "directive" | "end";

/** A token, as the preprocessor gives it to a parser. */
export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  /** Offsets of a `SourceIndex`. A token from the body of a macro has those of the place where the macro was used. */
  readonly start: number;
  readonly end: number;
  /** A blank or a comment comes before it. */
  readonly isSpaced: boolean;
  /** A `final` token is the name of a macro within that macro's own expansion, and is never replaced. */
  readonly origin: "file" | "macro" | "final";
}

/** How a language's text falls into tokens. Each pattern has the flag `y`. */
export interface TokenRules {
  /** A name starts with `A` or a later character. */
  readonly name: RegExp;
  /** A number starts with a digit or a dot. */
  readonly number: RegExp;
  /** The operators of more than one character. */
  readonly operator: RegExp;
  readonly nestsComments: boolean;
}

export const spanOfToken = ({ start, end }: Token): Span => makeSpan(start, end);

/** Every token is made here, so that all have one shape. */
export const makeToken = (
  kind: TokenKind,
  text: string,
  start: number,
  end: number,
  isSpaced: boolean,
  origin: Token["origin"],
): Token => ({ kind, text, start, end, isSpaced, origin });

/** A token that stands in the place of another. */
export const tokenFor = (place: Token, kind: TokenKind, text: string): Token =>
  makeToken(kind, text, place.start, place.end, place.isSpaced, "macro");

export const textOfTokens = (tokens: readonly Token[]): string =>
  tokens.map(({ text, isSpaced }, i) => (isSpaced && i > 0 ? ` ${text}` : text)).join("");

export const errorAt = (token: Token, message: string, notes?: readonly Note[]): SourceError =>
  new SourceError("preprocessor", message, spanOfToken(token), notes);

/** What follows the name of a directive, up to the end of its line. */
export class DirectiveLine {
  readonly name: Token;
  readonly tokens: readonly Token[];
  private index = 0;

  constructor(name: Token, tokens: readonly Token[]) {
    this.name = name;
    this.tokens = tokens;
  }

  get next(): Token | undefined {
    return this.tokens[this.index];
  }

  rest(): Token[] {
    return this.tokens.slice(this.index);
  }

  accept(text: string): boolean {
    if (this.next?.text !== text) return false;
    this.index++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.expected(`'${text}'`);
  }

  take(kind: TokenKind, what: string): Token {
    if (this.next?.kind !== kind) throw this.expected(what);
    return this.tokens[this.index++];
  }

  finish(): void {
    if (this.next) throw this.expected("the end of the line");
  }

  expected(what: string): SourceError {
    const { next, name, tokens } = this;
    const found = next ? `'${next.text}'` : "the end of the line";
    return errorAt(next ?? tokens.at(-1) ?? name, `expected ${what} in '#${name.text}', but found ${found}`);
  }
}
