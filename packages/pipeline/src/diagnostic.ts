import { describePlace, type SourceIndex } from "./source-index.ts";
import { NO_SPAN, type Span, spanLength } from "./span.ts";

/** Only an error makes a program invalid. */
export type Severity = "error" | "warning" | "info";

/** A message and its place in the source. Every number is 0 when it has no place. */
export interface Located {
  readonly message: string;
  /** It is there only if the source was a list of files. */
  readonly file?: string;
  readonly line: number;
  readonly column: number;
  /** From the start of its file. */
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

  /** The problem as it is reported, once it is known what language the run leads to. */
  forTarget(_target: string): Problem {
    return this;
  }
}

/** What refusals call a target that no pass has named. */
export const UNNAMED_TARGET = "the target";

/** The program is not valid, or cannot be translated. */
export class CompileError extends Error {
  /** Every diagnostic, warnings included. At least one is an error. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map((error) => (error.line ? `${describePlace(error)}: ${error.message}` : error.message)).join("\n"));
    this.name = "CompileError";
    this.diagnostics = diagnostics;
  }
}

function locateNote({ message, span }: Note, sources: SourceIndex): Located {
  const place = span === NO_SPAN ? undefined : sources.locate(span);
  if (!place) return { message, line: 0, column: 0, offset: 0, length: 0 };
  return { message, ...place, length: spanLength(span) };
}

export function locateProblem(problem: Problem, sources: SourceIndex): Diagnostic {
  const { severity, code, span } = problem;
  const notes = [...(problem.notes ?? []), ...(span === NO_SPAN ? [] : sources.notesFor(span))];
  return { severity, code, ...locateNote(problem, sources), notes: notes.map((note) => locateNote(note, sources)) };
}
