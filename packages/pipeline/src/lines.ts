const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** The position of the last of some rising numbers that is at most `offset`, or 0 if there is none. */
export function lastAtOrBefore(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Turns offsets into lines and columns. Both count from 1, and columns count UTF-16 code units, as editors do. */
export class LineIndex {
  private readonly source: string;
  private readonly starts: number[];

  constructor(source: string, start: number) {
    this.starts = [start];
    this.source = source;
    for (const match of source.matchAll(LINE_BREAK)) this.starts.push(match.index + match[0].length);
  }

  locate(offset: number): { line: number; column: number } {
    const index = lastAtOrBefore(this.starts, offset);
    return { line: index + 1, column: Math.max(0, offset - this.starts[index]) + 1 };
  }

  /** The text of a line, without its line break. */
  text(line: number): string {
    return this.source.slice(this.starts[line - 1], this.starts[line]).replace(LINE_BREAK, "");
  }
}
