import { formatDiagnostics, locateProblem, SourceError, SourceIndex } from "@nanoshade/pipeline";
import { FragmentParser } from "@nanoshade/wgsl";

/** WGSL has no `$`, so the parser is given this letter in its place. It is as long, which keeps spans right. */
const SIGIL = "\u01c2";

/** A name such as `$x`, as the parser and the checker know it. */
export const internalName = (name: string): string => name.replaceAll("$", SIGIL);

/** A name or a message of the parser or the checker, as the user would write it. */
export const asWritten = (text: string): string => text.replaceAll(SIGIL, "$");

/** A piece of WGSL in a pass's own source. A fault in it is the pass's and not a shader's, so it is a `TypeError`. */
export class Snippet {
  readonly text: string;
  /** Completes "in …". */
  private readonly place: string;

  constructor(text: string, place: string) {
    this.text = text;
    this.place = place;
  }

  /** `text` may differ from the snippet's own, if everything in it is at the same offset. */
  parse<Parsed>(read: (parser: FragmentParser) => Parsed, text = this.text): Parsed {
    return this.locating(() => read(new FragmentParser(internalName(text))));
  }

  /** Does some work on the snippet, and points into it at a `SourceError`. */
  locating<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof SourceError ? this.error(error) : error;
    }
  }

  error(problem: SourceError): TypeError {
    const { text: source, place } = this;
    const frame = formatDiagnostics([locateProblem(problem, new SourceIndex(source))], { source });
    return new TypeError(`in ${place}, at ${asWritten(frame).replace("the end of the file", "the end")}`);
  }
}
