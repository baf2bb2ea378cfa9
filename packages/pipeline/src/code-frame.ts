import type { Diagnostic, Located, Severity } from "./diagnostic.ts";
import { type KeysOf, requireBooleans, requireKnownKeys } from "./known-keys.ts";
import { requireSource, type Source } from "./source.ts";
import { describePlace, SourceIndex } from "./source-index.ts";

/** What `formatDiagnostics` takes. */
export interface FormatOptions {
  /** The text or the files that were compiled. With it, each message gets an excerpt. */
  readonly source?: Source;
  /** The name of a source that is one text. */
  readonly file?: string;
  /** Use ANSI colours. */
  readonly color?: boolean;
}

const FORMAT_OPTIONS: KeysOf<FormatOptions> = { source: true, file: true, color: true };

const COLORS: Readonly<Record<Severity | "note", number>> = { error: 31, warning: 33, info: 34, note: 36 };
const EXCERPT_WIDTH = 110;

/** Control characters in a shader must not reach the terminal. */
const printable = (text: string): string => text.replace(/[^\t\P{Cc}]/gu, "\uFFFD");

function excerpt({ line, column, length }: Located, whole: string, paint: (text: string) => string): string {
  const from = column > EXCERPT_WIDTH - 20 ? column - EXCERPT_WIDTH / 2 : 0;
  const before = (from > 0 ? "…" : "") + whole.slice(from, column - 1);
  const after = whole.slice(column - 1, from + EXCERPT_WIDTH);
  const cut = from + EXCERPT_WIDTH < whole.length ? "…" : "";
  const indent = before.replace(/[^\t]/gu, " ");
  const underline = "^".repeat(Math.max(1, [...after.slice(0, length)].length));
  const gutter = " ".repeat(String(line).length);
  return `\n ${line} | ${printable(before + after)}${cut}\n ${gutter} | ${indent}${paint(underline)}`;
}

/** Renders diagnostics as `file:line:column: severity: message`, each with its excerpt and notes. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[], options: FormatOptions = {}): string {
  requireKnownKeys(options, FORMAT_OPTIONS, "formatDiagnostics");
  requireBooleans({ color: options.color });
  if (options.source !== undefined) requireSource(options.source);
  const sources = new SourceIndex(options.source);
  const format = (label: Severity | "note", located: Located): string => {
    const paint = (text: string): string => (options.color ? `\x1b[1;${COLORS[label]}m${text}\x1b[0m` : text);
    const place = printable(describePlace({ ...located, file: located.file ?? options.file }));
    const heading = `${place && `${place}: `}${paint(label)}: ${printable(located.message)}`;
    const whole = located.line ? sources.lineText(located.file ?? "", located.line) : undefined;
    return whole === undefined ? heading : heading + excerpt(located, whole, paint);
  };
  return diagnostics
    .flatMap((diagnostic) => [
      format(diagnostic.severity, diagnostic),
      ...diagnostic.notes.map((note) => format("note", note)),
    ])
    .join("\n");
}
