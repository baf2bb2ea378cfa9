import type { Note } from "./diagnostic.ts";
import { LineIndex, lastAtOrBefore } from "./lines.ts";
import type { Source, SourceFile } from "./source.ts";
import { type Span, spanLength, spanStart } from "./span.ts";

/** Where a span starts. Lines and columns count from 1, and `offset` counts from the start of the file. */
export interface SourcePlace {
  /** It is there only if the text has a name. */
  readonly file?: string;
  readonly line: number;
  readonly column: number;
  readonly offset: number;
}

/** What led a preprocessor to the text of a file. A diagnostic there is given these notes. */
export interface Origins {
  /** For any place in the file, such as the `#include` that named it. */
  readonly whole: Note | undefined;
  /** For a span that starts where a stretch does and lies within it, such as the definition of a macro that is used there. */
  readonly stretches: ReadonlyMap<number, { readonly end: number; readonly note: Note }>;
}

interface TracedFile extends SourceFile {
  readonly origins?: Origins;
}

/** Where a file's content starts: after its byte order mark, which editors neither show nor count as a column. */
export const contentStart = ({ file, text }: SourceFile): number => (file !== "" && text[0] === "\uFEFF" ? 1 : 0);

/**
 * Gives each file a range of offsets in one address space, so that a span, which is one number, knows its file. The
 * ranges follow the order of the files, and adding a file moves none. A text with no name is a file named "".
 */
export class SourceIndex {
  private readonly list: TracedFile[] = [];
  private readonly starts: number[] = [];
  private readonly positions = new Map<string, number>();
  /** Each is made when a place in its file is first wanted. */
  private readonly lines = new Map<number, LineIndex>();
  private end = 0;

  constructor(source: Source = []) {
    if (typeof source === "string") this.add({ file: "", text: source });
    else for (const file of source) this.add(file);
  }

  /** The files so far. As the `source` of a program, they give each span the same place as this index does. */
  get files(): readonly SourceFile[] {
    return this.list.slice();
  }

  /** Adds a file, unless it is there already, and gives what to add to an offset in its text to make a span. */
  add({ file, text, origins }: TracedFile): number {
    const known = this.positions.get(file);
    if (known !== undefined) {
      if (this.list[known].text !== text) throw new TypeError(`two different files are named '${file}'`);
      if (origins) this.list[known] = { file, text, origins };
      return this.starts[known];
    }
    const start = this.end;
    this.positions.set(file, this.list.length);
    this.list.push(origins ? { file, text, origins } : { file, text });
    this.starts.push(start);
    // The place just past the last character belongs to this file too.
    this.end += text.length + 1;
    return start;
  }

  /** Where a span starts, unless there is no file at all. */
  locate(span: Span): SourcePlace | undefined {
    if (this.list.length === 0) return undefined;
    const position = lastAtOrBefore(this.starts, spanStart(span));
    const offset = spanStart(span) - this.starts[position];
    const { file } = this.list[position];
    return { ...(file && { file }), ...this.linesAt(position).locate(offset), offset };
  }

  /** What led to a span, the nearest first. */
  notesFor(span: Span): Note[] {
    const originsAt = (at: Span): Origins | undefined => this.list[lastAtOrBefore(this.starts, spanStart(at))]?.origins;
    const stretch = originsAt(span)?.stretches.get(spanStart(span));
    const notes = stretch && spanStart(span) + spanLength(span) <= stretch.end ? [stretch.note] : [];
    for (let note = originsAt(span)?.whole; note; note = originsAt(note.span)?.whole) notes.push(note);
    return notes;
  }

  /** The text of a line, without its line break, if there is such a file. */
  lineText(file: string, line: number): string | undefined {
    const position = this.positions.get(file);
    return position === undefined ? undefined : this.linesAt(position).text(line);
  }

  private linesAt(position: number): LineIndex {
    const file = this.list[position];
    const lines = this.lines.get(position) ?? new LineIndex(file.text, contentStart(file));
    this.lines.set(position, lines);
    return lines;
  }
}

/** `file:line:column`, with those parts that are known. */
export const describePlace = ({ file, line, column }: Omit<SourcePlace, "offset">): string =>
  [file, line, column].filter(Boolean).join(":");
