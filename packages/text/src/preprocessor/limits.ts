import { SourceError } from "@nanoshade/pipeline";
import { spanOfToken, type Token } from "./tokens.ts";

export const PREPROCESSOR_LIMITS = {
  /** Of macros in the arguments of macros, of operators in a condition, and of files within files. */
  depth: 200,
  files: 16_384,
  /** Tokens that may be read and copied for any input, and how many more for each character of it. */
  tokens: 2 ** 19,
  tokensPerCharacter: 8,
} as const;

export const limitAt = (token: Token, message: string): SourceError =>
  new SourceError("limit", message, spanOfToken(token));

export function requireDepth(depth: number, token: Token, what: string): void {
  if (depth > PREPROCESSOR_LIMITS.depth) throw limitAt(token, `${what} more than ${PREPROCESSOR_LIMITS.depth} deep`);
}

/** Keeps the work of macros and includes in step with the length of the files. */
export class Allowance {
  private total: number = PREPROCESSOR_LIMITS.tokens;
  private spent = 0;

  allowFor(text: string): void {
    this.total += text.length * PREPROCESSOR_LIMITS.tokensPerCharacter;
  }

  spend(tokens: number, place: Token): void {
    this.spent += tokens;
    if (this.spent > this.total) throw limitAt(place, `macros and includes expand to more than ${this.total} tokens`);
  }
}
