import type { Diagnostic, Located, Severity } from "./diagnostic.ts";
import { type KeysOf, requireBooleans, requireKnownKeys } from "./known-keys.ts";
import { LineIndex } from "./lines.ts";

/** What `formatDiagnostics` takes. */
export interface FormatOptions {
  /** The text that was compiled. With it, each message gets an excerpt. */
  readonly source?: string;
  readonly file?: string;
  /** Use ANSI colours. */
  readonly color?: boolean;
}

const FORMAT_OPTIONS: KeysOf<FormatOptions> = { source: true, file: true, color: true };

const COLORS: Readonly<Record<Severity | "note", number>> = { error: 31, warning: 33, info: 34, note: 36 };
const EXCERPT_WIDTH = 110;

/** Control characters in a shader must not reach the terminal. */
const printable = (text: string): string => text.replace(/[^\t\P{Cc}]/gu, "\uFFFD");

function excerpt({ line, column, length }: Located, lines: LineIndex, paint: (text: string) => string): string {
  const whole = lines.text(line);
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
  const lines = options.source === undefined ? undefined : new LineIndex(options.source);
  const format = (label: Severity | "note", located: Located): string => {
    const paint = (text: string): string => (options.color ? `\x1b[1;${COLORS[label]}m${text}\x1b[0m` : text);
    const place = [options.file, located.line, located.column].filter(Boolean).join(":");
    const heading = `${place && `${place}: `}${paint(label)}: ${printable(located.message)}`;
    return lines && located.line ? heading + excerpt(located, lines, paint) : heading;
  };
  return diagnostics
    .flatMap((diagnostic) => [
      format(diagnostic.severity, diagnostic),
      ...diagnostic.notes.map((note) => format("note", note)),
    ])
    .join("\n");
}
