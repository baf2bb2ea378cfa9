const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Turns offsets into lines and columns. Both count from 1, and columns count UTF-16 code units, as editors do. */
export class LineIndex {
  private readonly source: string;
  private readonly starts = [0];

  constructor(source: string) {
    this.source = source;
    for (const match of source.matchAll(LINE_BREAK)) this.starts.push(match.index + match[0].length);
  }

  locate(offset: number): { line: number; column: number } {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.starts[low] + 1 };
  }

  /** The text of a line, without its line break. */
  text(line: number): string {
    return this.source.slice(this.starts[line - 1], this.starts[line]).replace(LINE_BREAK, "");
  }
}
