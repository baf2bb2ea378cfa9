import { type Ledger, NO_SPAN, type Source, type Span } from "@nanoshade/pipeline";
import type { Room } from "./room.ts";

/** Indentation stops at 64 levels, or the text would grow with the square of the depth. */
const MAX_INDENT = /* @__PURE__ */ " ".repeat(128);

const RUN_OF_LINES = 256;

/** A writer whose text ends with its `Lines` records them here, and can then have a source map. */
export const printedLines: Ledger<Lines> = { name: "printed lines" };

/** Text that is written a line at a time, with two spaces for each level of indentation. */
export class Lines {
  /** Where each line starts in the text, and the place that the room had been moved to. */
  readonly offsets: number[] = [];
  readonly spans: Span[] = [];
  private length = 0;
  private readonly room: Room;
  private readonly lines: string[] = [];
  /** How many of `lines` are runs of lines that have been joined. */
  private joined = 0;
  private depth = 0;
  private margin = "";

  constructor(room: Room) {
    this.room = room;
  }

  /** What `spans` point into. */
  get source(): Source | undefined {
    return this.room.module.source;
  }

  /** Adds a line, and counts it against the limit on the size of the text. */
  add(text: string): void {
    const { lines, joined } = this;
    this.offsets.push(this.length);
    this.spans.push(this.room.origin);
    this.length += this.margin.length + text.length + 1;
    // A line is a tree of small strings until it is joined, and many such trees are slow to keep.
    if (lines.push(this.margin + this.room.take(text)) - joined > RUN_OF_LINES)
      this.joined = lines.push(lines.splice(joined).join("\n"));
  }

  /** Adds an empty line, which ends a declaration. */
  blank(): void {
    this.room.origin = NO_SPAN;
    this.length++;
    this.lines.push("");
  }

  indent(): void {
    this.margin = MAX_INDENT.slice(0, 2 * ++this.depth);
  }

  outdent(): void {
    this.margin = MAX_INDENT.slice(0, 2 * --this.depth);
  }

  /** The lines, with a line break between each and the next. */
  text(): string {
    return this.lines.join("\n");
  }
}
