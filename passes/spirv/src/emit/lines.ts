import { NO_SPAN, type Source, SourceIndex, type Span } from "@nanoshade/pipeline";
import { encodeString, type ModuleWriter, Op } from "@nanoshade/spirv-format";

/** Gives the operands of the `OpLine` for a span, if it has a place. */
export type LineOperands = (span: Span) => number[] | undefined;

/** Declares the name of each file. A text with no name is called `unnamed`. */
export function declareFiles(writer: ModuleWriter, source: Source, unnamed: string): LineOperands {
  const sources = new SourceIndex(source);
  const idFor = (name: string): number => writer.value(writer.strings, Op.String, 0, encodeString(name));
  const ids = new Map(sources.files.map(({ file }) => [file, idFor(file || unnamed)]));
  return (span) => {
    const place = span === NO_SPAN ? undefined : sources.locate(span);
    return place && [ids.get(place.file ?? "") as number, place.line, place.column];
  };
}
