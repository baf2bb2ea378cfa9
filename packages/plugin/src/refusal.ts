import { CompileError, type Diagnostic } from "@nanoshade/pipeline";

/** About a file as a whole. */
export function unplaced(message: string, severity: Diagnostic["severity"] = "error"): Diagnostic {
  return { severity, code: "import", message, line: 0, column: 0, offset: 0, length: 0, notes: [] };
}

export const refusal = (message: string): CompileError => new CompileError([unplaced(message)]);
