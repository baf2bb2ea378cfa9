/** Runs the preprocessor over WGSL. What it gives is parsed as one text, whose spans are then moved to the files. */

import { LIMITS } from "@nanoshade/ir";
import {
  type Context,
  lastAtOrBefore,
  makeSpan,
  SourceError,
  type SourceFile,
  type Span,
  spanLength,
  spanStart,
} from "@nanoshade/pipeline";
import {
  type Allowance,
  type Dialect,
  errorAt,
  type PreprocessorOptions,
  preprocess,
  spanOfToken,
  type Token,
} from "@nanoshade/text";

const DIALECT: Dialect = {
  tokens: {
    name: /[_\p{XID_Start}]\p{XID_Continue}*/uy,
    number: /0[xX](?:[pP][+-]|[\w.])*|\.?\d(?:[eE][+-]|[\w.])*/y,
    operator: /<<=?|>>=?|&&|\|\||->|\+\+|--|::|[-+*/%&|^<>=!]=/y,
    nestsComments: true,
  },
  predefined: {},
  pastes: true,
  hasLaxConditions: true,
  knowsTrue: true,
  includesOnce: true,
  directives: new Map(),
};

export class Expansion {
  readonly text: string;
  private readonly tokens: Token[] = [];
  /** Where each token starts in `text`. */
  private readonly starts: number[] = [];

  constructor(files: readonly SourceFile[], context: Context<PreprocessorOptions>, allowance: Allowance) {
    const source = preprocess(files, DIALECT, context, allowance);
    let length = 0;
    for (let token = source.next(); token.kind !== "end"; token = source.next()) {
      if (token.text[0] === "#") throw errorAt(token, "a directive must start its line");
      // A macro can repeat a long name, which costs as much as many short ones.
      allowance.spend(token.text.length >> 4, token);
      this.tokens.push(token);
      this.starts.push(length);
      length += token.text.length + 1;
      if (length > LIMITS.sourceLength)
        throw new SourceError(
          "limit",
          `the source is longer than ${LIMITS.sourceLength} characters`,
          spanOfToken(token),
        );
    }
    this.text = this.tokens.map(({ text }) => text).join(" ");
  }

  /** The span in the files for one in `text`. */
  place(span: Span): Span {
    const start = spanStart(span);
    const [first, last] = [start, start + spanLength(span) - 1].map(
      (at) => this.tokens[lastAtOrBefore(this.starts, at)],
    );
    return makeSpan(first.start, Math.max(first.end, last.end));
  }

  /** A copy of some Syntax with each span placed. */
  placed<Part>(part: Part): Part {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map((item) => this.placed(item)) as Part;
    const copy: Record<string, unknown> = {};
    for (const key in part) copy[key] = key === "span" ? this.place(part[key] as Span) : this.placed(part[key]);
    return copy as Part;
  }
}
