import type { LineIndex } from "./lines.ts";
import { NO_SPAN, type Span, spanLength, spanStart } from "./span.ts";

/** Only an error makes a program invalid. */
export type Severity = "error" | "warning" | "info";

/** A message and its place in the source. Every number is 0 when it has no place. */
export interface Located {
  readonly message: string;
  readonly line: number;
  readonly column: number;
  readonly offset: number;
  readonly length: number;
}

/** Something that the compiler has to say about a program. */
export interface Diagnostic extends Located {
  readonly severity: Severity;
  /** Names the kind of problem. Unlike the message, it is stable. */
  readonly code: string;
  readonly notes: readonly Located[];
}

export interface Note {
  readonly message: string;
  readonly span: Span;
}

/** A diagnostic as a pass reports it, before the runner has looked up its line. */
export interface Problem extends Note {
  readonly severity: Severity;
  readonly code: string;
  readonly notes?: readonly Note[];
}

/** What a pass throws at a fault in the user's program. The runner turns it into a `CompileError`. */
export class SourceError extends Error implements Problem {
  readonly severity = "error";
  readonly code: string;
  readonly span: Span;
  readonly notes: readonly Note[];

  constructor(code: string, message: string, span: Span = NO_SPAN, notes: readonly Note[] = []) {
    super(message);
    this.name = "SourceError";
    this.code = code;
    this.span = span;
    this.notes = notes;
  }
}

/** The program is not valid, or cannot be translated. */
export class CompileError extends Error {
  /** Every diagnostic, warnings included. At least one is an error. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(({ line, column, message }) => (line ? `${line}:${column}: ${message}` : message)).join("\n"));
    this.name = "CompileError";
    this.diagnostics = diagnostics;
  }
}

function locateNote({ message, span }: Note, lines: LineIndex | undefined): Located {
  if (span === NO_SPAN || !lines) return { message, line: 0, column: 0, offset: 0, length: 0 };
  const offset = spanStart(span);
  return { message, ...lines.locate(offset), offset, length: spanLength(span) };
}

export function locateProblem(problem: Problem, lines: LineIndex | undefined): Diagnostic {
  const { severity, code, notes = [] } = problem;
  return { severity, code, ...locateNote(problem, lines), notes: notes.map((note) => locateNote(note, lines)) };
}
