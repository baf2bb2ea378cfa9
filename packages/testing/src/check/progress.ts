import type { Progress } from "./options.ts";

export interface ProgressLine {
  show(progress: Progress): void;
  clear(): void;
}

/** A line that is rewritten as a check goes on. There is none unless standard error is a terminal. */
export function progressLineFor(name: string): ProgressLine | undefined {
  const stream = globalThis.process?.stderr;
  if (!stream?.isTTY) return undefined;
  let shown = "";
  const write = (text: string): void => {
    if (text !== shown) stream.write(`\r\x1b[K${text}`);
    shown = text;
  };
  return {
    show: ({ done, total }) => write(`checking '${name.slice(0, 50)}': ${Math.floor((100 * done) / total)}%`),
    clear: () => write(""),
  };
}
