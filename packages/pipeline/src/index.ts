export { type FormatOptions, formatDiagnostics } from "./code-frame.ts";
export * from "./diagnostic.ts";
export * from "./known-keys.ts";
export { LineIndex } from "./lines.ts";
export * from "./pass.ts";
export * from "./pipeline.ts";
export type { RunOptions, RunResult, TraceStep } from "./runner.ts";
export * from "./span.ts";
export * from "./suggest.ts";
