import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { SourceMap } from "@nanoshade/routes";

/** Where a map says that the first `part` of an output came from. Lines count from 1, and columns from 0. */
export function placeIn(map: SourceMap, output: string, part: string): string | undefined {
  if (!output.includes(part)) throw new Error(`the output has no '${part}'`);
  const before = output.slice(0, output.indexOf(part)).split("\n");
  const position = { line: before.length, column: before[before.length - 1].length };
  const { source, line, column } = originalPositionFor(new TraceMap(map), position);
  return source === null ? undefined : `${source}:${line}:${column}`;
}
