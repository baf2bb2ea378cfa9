import { makeSpan, SourceError, type Span } from "@nanoshade/pipeline";
import { spanOfToken, type Token, type TokenSource } from "@nanoshade/text";
import { isEs, type Name, type Version } from "../syntax.ts";
import type { Directives } from "./directives.ts";
import { type WordKind, wordsOf } from "./keywords.ts";
import { versionName } from "./version.ts";

const LONGEST_NAME = 1024;

const REPLACED: Readonly<Record<string, string>> = { attribute: "'in'", varying: "'in' or 'out'" };

/** A position among the tokens of a shader, with the small steps that every part of the parser takes. */
export class TokenReader {
  protected readonly version: Version;
  protected readonly directives: Directives;
  /** The next token. Its kind is `name`, `number`, `string`, `end`, a kind of word, or the text of a keyword or a symbol. */
  protected kind = "";
  protected token: Token;
  protected previous: Token;
  /** How many braces have been passed and not closed. */
  protected braces = 0;
  private readonly tokens: TokenSource;
  private readonly words: ReadonlyMap<string, WordKind>;

  constructor(tokens: TokenSource, directives: Directives) {
    this.tokens = tokens;
    this.directives = directives;
    this.version = directives.version;
    this.words = wordsOf(this.version);
    this.token = tokens.next();
    this.previous = this.token;
    this.kind = this.kindOf(this.token);
    directives.hasCode = true;
  }

  private kindOf({ kind, text }: Token): string {
    if (kind === "symbol") return text;
    const word = kind === "name" ? this.words.get(text) : undefined;
    return word === undefined ? kind : word === "keyword" ? text : word;
  }

  /** Moves past the next token, and returns its text. */
  protected advance(): string {
    const { token } = this;
    if (this.kind === "{") this.braces++;
    else if (this.kind === "}") this.braces--;
    this.previous = token;
    // If the preprocessor throws, there is nothing more to read.
    this.kind = "end";
    this.token = this.tokens.next();
    this.kind = this.kindOf(this.token);
    return token.text;
  }

  protected at(kind: string): boolean {
    return this.kind === kind;
  }

  protected accept(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  protected expect(kind: string): void {
    if (this.kind !== kind) throw this.expected(`'${kind}'`);
    this.advance();
  }

  /** The span from an offset to the end of the token just passed. */
  protected spanFrom(start: number): Span {
    return makeSpan(start, this.previous.end);
  }

  protected error(message: string, span: Span = spanOfToken(this.token)): SourceError {
    return new SourceError("syntax", message, span);
  }

  /** Refuses what came with a later version. */
  protected since(version: 300 | 310 | 450, what: string, span?: Span): void {
    if (this.version >= version) return;
    const directive = `#version ${version}${isEs(version) ? " es" : ""}`;
    throw this.error(`${versionName(this.version)} does not have ${what}: that needs '${directive}'`, span);
  }

  protected expected(what: string): SourceError {
    const { kind, token } = this;
    const { text } = token;
    if (kind === "reserved") {
      const advice = Object.hasOwn(REPLACED, text) ? `: write ${REPLACED[text]}` : "";
      return this.error(`'${text}' is a reserved word in ${versionName(this.version)}${advice}`);
    }
    if (kind === "##" && token.origin === "macro") this.since(450, "'##'");
    if (kind === "#") return this.error("a directive must be at the start of its line");
    if (token.kind === "symbol" && !/^[ -~]/.test(text)) {
      const code = (text.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
      return this.error(`the character U+${code} can stand only in a comment`);
    }
    const isWord = token.kind === "name" && kind !== "name";
    const found = kind === "end" ? "the end of the file" : `${isWord ? "the keyword " : ""}'${text}'`;
    // Something left off the end of a statement is best shown where it is missing.
    const place = what === "';'" || kind === "end" ? this.previous : token;
    return this.error(`expected ${what}, but found ${found}`, spanOfToken(place));
  }

  protected identifier(what: string): string {
    if (this.kind !== "name") throw this.expected(what);
    if (this.token.text.length > LONGEST_NAME)
      throw new SourceError("limit", `a name can have at most ${LONGEST_NAME} characters`, spanOfToken(this.token));
    return this.advance();
  }

  protected name(what: string): Name {
    return { text: this.identifier(what), span: spanOfToken(this.previous) };
  }
}
