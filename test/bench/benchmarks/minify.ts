import type * as Library from "nanoshade";
import { importEntry } from "../../support/compilers.ts";
import { naga } from "../../support/naga.ts";
import type { Benchmark } from "../benchmark.ts";
import { tallyOfRealWgsl } from "../tally.ts";

/** Block comments nest. */
function withoutComments(source: string): string {
  const pieces: string[] = [];
  let [depth, start] = [0, 0];
  const marks = /\/\/|\/\*|\*\//g;
  for (let mark = marks.exec(source); mark; mark = marks.exec(source)) {
    const [text] = mark;
    if (depth > 0 ? text === "//" : text === "*/") {
      marks.lastIndex--;
      continue;
    }
    if (depth === 0) pieces.push(source.slice(start, mark.index));
    if (text === "//") marks.lastIndex = source.indexOf("\n", mark.index) + 1 || source.length;
    else depth += text === "/*" ? 1 : -1;
    start = marks.lastIndex;
  }
  return [...pieces, source.slice(start)].join(" ");
}

/** The characters on either side of a blank that keeps two tokens apart. */
const WOULD_JOIN = /^(?:\p{XID_Continue}{2}|--|\+\+|&&|\/[*/])$/u;

/** The same tokens, with no comment and no blank that they can do without. */
function stripped(source: string): string {
  return withoutComments(source)
    .trim()
    .replace(/\s+/g, (blank, at: number, text: string) =>
      WOULD_JOIN.test(text[at - 1] + text[at + blank.length]) ? " " : "",
    );
}

export const minifiedSize = tallyOfRealWgsl({
  name: "minify-size",
  title: "Bytes of minified real/wgsl, against the same files without comments and needless blanks",
  sides: ["as written", "optimized and minified", "minified", "stripped"],
  open:
    ({ compile }) =>
    (source) => {
      const [both, minified] = [true, false].map((optimize) => compile(source, { to: "wgsl", minify: true, optimize }));
      const baseline = stripped(source);
      if (compile(baseline, { to: "wgsl", minify: true }).output !== minified.output) {
        throw new Error("Stripping a file changed more than its comments and blanks.");
      }
      return [source, both.output, minified.output, baseline].map((text) => Buffer.byteLength(text));
    },
});

export const minifySpeed: Benchmark = {
  name: "minify",
  title: "Minifying real/wgsl, against naga-wasm's WGSL to WGSL, which does not minify",
  async contests(corpus) {
    const { compile } = await importEntry<typeof Library>("index", "built");
    return corpus.realWgsl().map(({ id, source }) => ({
      id,
      bytes: Buffer.byteLength(source),
      // Reading a character makes V8 join the string's pieces.
      ours: () => compile(source, { to: "wgsl", minify: true }).output.charCodeAt(1),
      peer: () => naga.compile(source, { to: "wgsl" }).output.charCodeAt(1),
    }));
  },
};
