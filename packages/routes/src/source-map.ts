import { GenMapping, maybeAddSegment, toEncodedMap } from "@jridgewell/gen-mapping";
import { makeSpan, NO_SPAN, SourceIndex, type SourcePlace } from "@nanoshade/pipeline";
import { type Lines, printedLines } from "@nanoshade/text";
import { isLanguage, type ShaderLanguage } from "./language.ts";

/** A source map of version 3. `JSON.stringify` gives the text of its file. */
export interface SourceMap {
  readonly version: 3;
  readonly sources: string[];
  readonly sourcesContent: string[];
  readonly names: string[];
  readonly mappings: string;
}

/** What a source map calls a text that was given with no name. */
const UNNAMED = "shader";

const isBlank = (character: string): boolean => character === " " || character === "\n";

/** Minifying may put a condition in parentheses. A comma or a colon that is not found was dropped instead. */
const isAdded = (found: string, wanted: string): boolean =>
  (found === "(" || found === ")") && found !== wanted && wanted !== "," && wanted !== ":";

/**
 * Where each marked line starts in the output. That ends with the lines, though minifying has dropped their blanks and changed
 * a few marks, so the two are matched from the end.
 */
function offsetsIn(output: string, lines: Lines): number[] {
  const text = lines.text();
  const { offsets } = lines;
  let [from, to] = [text.length, output.length];
  for (let i = offsets.length - 1; i >= 0; i--) {
    while (from > offsets[i]) {
      if (isBlank(text[--from])) continue;
      let next = to - 1;
      while (isBlank(output[next]) || isAdded(output[next], text[from])) next--;
      if (output[next] === text[from]) to = next;
    }
    offsets[i] = to;
  }
  return offsets;
}

function sourceMapOf(output: string, lines: Lines): SourceMap {
  const [sources, written] = [new SourceIndex(lines.source), new SourceIndex(output)];
  const map = new GenMapping();
  for (const [i, offset] of offsetsIn(output, lines).entries()) {
    const span = lines.spans[i];
    const { line, column } = written.locate(makeSpan(offset, offset)) as SourcePlace;
    const place = span === NO_SPAN ? undefined : sources.locate(span);
    if (place) maybeAddSegment(map, line - 1, column - 1, place.file ?? UNNAMED, place.line - 1, place.column - 1);
    else maybeAddSegment(map, line - 1, column - 1);
  }
  const texts = new Map(sources.files.map(({ file, text }) => [file || UNNAMED, text]));
  const { sources: used, mappings } = toEncodedMap(map);
  const files = used.map(String);
  return {
    version: 3,
    sources: files,
    sourcesContent: files.map((file) => texts.get(file) as string),
    names: [],
    mappings,
  };
}

/**
 * The same text language, for the option `to`. What `compile` gives then has a `sourceMap`, which leads from each
 * statement and declaration to the file that it came from. The text itself is the same.
 */
export function withSourceMap<Options, Result>(
  language: ShaderLanguage<string, Options, Result>,
): ShaderLanguage<string, Options, Result & { readonly sourceMap: SourceMap }> {
  const backEnd = isLanguage(language) && language.backEnd;
  if (!backEnd)
    throw new TypeError("withSourceMap needs a language that can be written, such as wgsl from nanoshade/wgsl");
  return {
    ...language,
    backEnd: {
      ...backEnd,
      result(run, circumstances) {
        const { output, diagnostics } = run;
        const lines = run.recorded(printedLines).at(-1);
        if (!lines) throw new TypeError(`${language.name} cannot have a source map, since its writer records no lines`);
        const result = backEnd.result?.(run, circumstances) ?? { output, diagnostics };
        return Object.assign(result as Result & object, { sourceMap: sourceMapOf(output, lines) });
      },
    },
  };
}
