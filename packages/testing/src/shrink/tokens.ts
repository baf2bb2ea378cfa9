import { type Span, spanStart } from "@nanoshade/pipeline";
import { Lexer } from "@nanoshade/wgsl";

const OPENERS = new Set(["(", "[", "{", "template<"]);
const CLOSERS = new Set([")", "]", "}", "template>"]);

/** What follows these may lose its parentheses, and must not then touch them. */
const BEFORE_OPERANDS = new Set(["if", "while", "switch", "case", "return", "const_assert"]);

const isCompoundAssignment = (kind: string): boolean => kind.endsWith("=") && /^([-+*/%&|^]|<<|>>)=$/.test(kind);

/** The tokens of WGSL that can be parsed, by position. Comments are gone, and any run of blanks is one space. */
export class Tokens {
  readonly kinds: string[] = [];
  private readonly texts: string[] = [];
  /** What stands before each: a space or nothing. */
  private readonly blanks: string[] = [];
  private readonly closers = new Map<number, number>();
  private readonly byOffset: Int32Array;

  constructor(source: string) {
    this.byOffset = new Int32Array(source.length + 1);
    const lexer = new Lexer(source);
    const open: number[] = [];
    let end = 0;
    while (this.kinds.at(-1) !== "end") {
      lexer.readBatch();
      for (let i = 0; i < lexer.count; i++) {
        const kind = lexer.kinds[i];
        const text = lexer.texts[i];
        const start = lexer.starts[i];
        this.byOffset[start] = this.kinds.length;
        if (OPENERS.has(kind)) open.push(this.kinds.length);
        else if (CLOSERS.has(kind)) this.closers.set(open.pop() as number, this.kinds.length);
        // The `+` of `+=` can be left out by itself.
        if (isCompoundAssignment(kind)) {
          this.add(kind.slice(0, -1), kind.slice(0, -1), start > end);
          this.add("=", "=", false);
        } else this.add(kind, text, start > end);
        end = start + text.length;
      }
    }
  }

  /** The token at which a span starts. */
  at(span: Span): number {
    return this.byOffset[spanStart(span)];
  }

  /** The bracket that closes the one at a position. */
  closerOf(opener: number): number {
    return this.closers.get(opener) as number;
  }

  /** Puts a space on both sides of a token. */
  spaceOut(position: number): void {
    this.blanks[position] = " ";
    this.blanks[position + 1] = " ";
  }

  /** All that stands between two tokens. */
  between(after: number, before: number): string {
    let text = "";
    for (let i = after + 1; i < before; i++) text += this.blanks[i] + this.texts[i];
    return text + this.blanks[before];
  }

  private add(kind: string, text: string, followsBlank: boolean): void {
    const previous = this.kinds[this.kinds.length - 1];
    const isTight = previous === "(" || previous === "[" || kind === ")" || kind === "]" || kind === ";";
    this.blanks.push(!isTight && (followsBlank || kind === "{" || BEFORE_OPERANDS.has(previous)) ? " " : "");
    this.kinds.push(kind);
    this.texts.push(text);
  }
}
