import type { Syntax } from "@nanoshade/ir";
import { makeSpan, SourceError, type Span } from "@nanoshade/pipeline";
import type { TokenKind, Tokens } from "./lexer.ts";

/** A position in a list of tokens, with the small steps that every part of the parser takes. */
export class TokenReader {
  /** The kind of the next token. */
  protected kind: TokenKind;
  protected position = 0;
  protected readonly kinds: readonly TokenKind[];
  protected readonly texts: readonly string[];
  private readonly starts: readonly number[];

  constructor({ kinds, texts, starts }: Tokens) {
    this.kinds = kinds;
    this.texts = texts;
    this.starts = starts;
    this.kind = kinds[0];
  }

  /** Moves past the next token, and returns its text. */
  protected advance(): string {
    const text = this.texts[this.position];
    this.kind = this.kinds[++this.position];
    return text;
  }

  protected at(kind: TokenKind): boolean {
    return this.kind === kind;
  }

  protected accept(kind: TokenKind): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  protected expect(kind: TokenKind): void {
    if (!this.accept(kind)) throw this.expected(`'${kind.replace("template", "")}'`);
  }

  /** The span from the token at `first` to the one just passed. */
  protected spanFrom(first: number): Span {
    const last = Math.max(first, this.position - 1);
    return makeSpan(this.starts[first], this.starts[last] + this.texts[last].length);
  }

  protected error(message: string, span: Span = this.spanFrom(this.position)): SourceError {
    return new SourceError("syntax", message, span);
  }

  protected expected(what: string): SourceError {
    const text = this.texts[this.position];
    if (this.kind === "reserved") return this.error(`'${text}' is a reserved word`);
    // Something left off the end of a statement is best shown where it is missing.
    const span = what === "';'" || this.kind === "end" ? this.spanFrom(Math.max(0, this.position - 1)) : undefined;
    return this.error(`expected ${what}, but found ${this.kind === "end" ? "the end of the file" : `'${text}'`}`, span);
  }

  protected identifier(what: string): string {
    if (this.kind !== "identifier") throw this.expected(what);
    if (this.texts[this.position].startsWith("__")) throw this.error("a name cannot start with two underscores");
    return this.advance();
  }

  protected name(what: string): Syntax.Name {
    return { text: this.identifier(what), span: this.spanFrom(this.position - 1) };
  }
}
