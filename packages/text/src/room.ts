import type { FunctionHeader, Module } from "@nanoshade/ir";
import { GROWTH, inputSizeOf, withPlace } from "@nanoshade/ir";
import { NO_SPAN, SourceError, type Span } from "@nanoshade/pipeline";

/** How much more text may be printed. A long name or type can be spelled far more often than its source spells it. */
export class Room {
  /** The last thing printed that has a place, which an error blames. */
  span: Span = NO_SPAN;
  /** The same, but only within one declaration, for a source map. */
  origin: Span = NO_SPAN;
  readonly module: Module<FunctionHeader>;
  private used = 0;
  private limit: number = GROWTH.characters;

  constructor(module: Module<FunctionHeader>) {
    this.module = module;
  }

  /** Says what is being printed, for an error to blame. */
  moveTo(span: Span): void {
    if (span === NO_SPAN) return;
    this.span = span;
    this.origin = span;
  }

  /** Gives back a part of a line, if it fits. */
  fit(text: string): string {
    if (this.used + text.length <= this.limit) return text;
    this.limit = GROWTH.characters + GROWTH.charactersPerByte * inputSizeOf(this.module);
    if (this.used + text.length <= this.limit) return text;
    const message = `the text needs more than the ${this.limit} characters that a shader of this size may grow to`;
    throw new SourceError("limit", withPlace(this.module, message, this.span), this.span);
  }

  /** Gives back a line, and counts it. */
  take(line: string): string {
    this.used += this.fit(line).length;
    return line;
  }
}
