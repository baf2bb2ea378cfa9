/** The files of one shader: finding them, giving them their offsets, and keeping those that are being read. */

import { LIMITS } from "@nanoshade/ir";
import {
  type Context,
  makeSpan,
  messageOf,
  type Note,
  type Origins,
  SourceError,
  type SourceFile,
  type SourceIndex,
  type Span,
} from "@nanoshade/pipeline";
import type { Dialect } from "./dialect.ts";
import { type Allowance, limitAt, PREPROCESSOR_LIMITS, requireDepth } from "./limits.ts";
import type { IncludeReader, PreprocessorOptions } from "./options.ts";
import { Scanner } from "./scanner.ts";
import { errorAt, spanOfToken, type Token } from "./tokens.ts";

export interface Conditional {
  readonly opening: Token;
  /** One of its groups has been taken, or none can be. */
  isDecided: boolean;
  hasElse: boolean;
}

/** A file that is being read. */
export interface OpenFile {
  readonly name: string;
  readonly scanner: Scanner;
  /** The file that includes it, and the path that it was named by there. */
  readonly includer: OpenFile | undefined;
  readonly path: Token | undefined;
  readonly depth: number;
  readonly conditionals: Conditional[];
  /** What `#line` has made of `__FILE__`, and what it adds to `__LINE__`. */
  number: number;
  lineShift: number;
}

/** As `sources.add`, but a second file of one name is the shader's fault, and not the pass's. */
export function addSource(sources: SourceIndex, file: Parameters<SourceIndex["add"]>[0], span?: Span): number {
  try {
    return sources.add(file);
  } catch (error) {
    throw new SourceError("include", messageOf(error), span);
  }
}

/** Calls the reader that is given as `option`. Whatever goes wrong is thrown as a `failure`. */
export function askReader(
  reader: IncludeReader | undefined,
  option: string,
  path: string,
  from: string,
  failure: (reason: string) => SourceError,
): SourceFile | undefined {
  if (!reader) throw failure(`give the option '${option}', a function that reads files`);
  let given: ReturnType<IncludeReader>;
  try {
    given = reader(path, from);
  } catch (error) {
    throw failure(messageOf(error));
  }
  if (given === undefined || given === null) return undefined;
  const { file, text } = typeof given === "string" ? { file: path, text: given } : given;
  if (typeof file === "string" && file !== "" && typeof text === "string") return { file, text };
  throw failure(`the option '${option}' must give a string, { file, text } or undefined, and cannot be asynchronous`);
}

export class Files {
  /** The uses of macros in all files, by where they start. */
  readonly uses: Map<number, { end: number; note: Note }> = new Map();
  /** The names of the files that are not to be read again. */
  readonly once = new Set<string>();
  private readonly context: Context<PreprocessorOptions>;
  private readonly dialect: Dialect;
  private readonly allowance: Allowance;
  private readonly known = new Map<string, { text: string; base: number }>();
  /** What the reader gave for each directive, by its offset and its path. */
  private readonly found = new Map<string, SourceFile>();
  private length = 0;

  constructor(context: Context<PreprocessorOptions>, dialect: Dialect, allowance: Allowance) {
    this.context = context;
    this.dialect = dialect;
    this.allowance = allowance;
  }

  open(source: SourceFile, number: number, includer?: OpenFile, path?: Token): OpenFile {
    const scanner = new Scanner(source.text, this.baseOf(source, path), this.dialect.tokens);
    const depth = includer ? includer.depth + 1 : 0;
    if (this.dialect.includesOnce) this.once.add(source.file);
    return { name: source.file, scanner, includer, path, depth, conditionals: [], number, lineShift: 0 };
  }

  /** The file to go on with after an `#include`, whose path is the text of the token. */
  include(path: Token, includer: OpenFile): OpenFile {
    const key = `${path.start} ${path.text}`;
    const source = this.found.get(key) ?? this.read(path, includer.name);
    this.found.set(key, source);
    const isSkipped = this.once.has(source.file);
    if (!isSkipped || this.dialect.includesOnce) this.refuseCycle(source.file, path, includer);
    if (isSkipped) return includer;
    requireDepth(includer.depth + 1, path, "files are included");
    // Text that yields no tokens takes time too.
    this.allowance.spend(8 + (source.text.length >> 4), path);
    return this.open(source, includer.number, includer, path);
  }

  /** A guard can end a cycle of files, so where files may be read again, it is one only when a directive comes round again. */
  private refuseCycle(name: string, path: Token, includer: OpenFile): void {
    const names = [name];
    let isCycle = this.dialect.includesOnce;
    for (let file: OpenFile | undefined = includer; file; file = file.includer) {
      names.push(file.name);
      isCycle ||= file.path?.start === path.start;
    }
    const start = names.indexOf(name, 1);
    if (!isCycle || start < 0) return;
    const cycle = names.slice(0, start + 1).reverse();
    throw errorAt(path, `'${name}' includes itself: ${cycle.join(" > ")}`);
  }

  private read(path: Token, from: string): SourceFile {
    const failure = (reason: string): SourceError =>
      new SourceError("include", `cannot include '${path.text}': ${reason}`, spanOfToken(path));
    const source = askReader(this.context.options.include, "include", path.text, from, failure);
    if (!source) throw failure("there is no such file");
    return source;
  }

  private baseOf({ file, text }: SourceFile, path: Token | undefined): number {
    const known = this.known.get(file);
    if (known?.text === text) return known.base;
    if (path && this.known.size >= PREPROCESSOR_LIMITS.files)
      throw limitAt(path, `the shader has more than ${PREPROCESSOR_LIMITS.files} files`);
    const whole = path && { message: `'${file}' is included here`, span: spanOfToken(path) };
    const origins: Origins = { whole, stretches: this.uses };
    const base = addSource(this.context.sources, { file, text, origins }, whole?.span);
    this.length += text.length;
    if (this.length > LIMITS.sourceLength) {
      const span = whole?.span ?? makeSpan(base, base + 1);
      throw new SourceError("limit", `the source is longer than ${LIMITS.sourceLength} characters`, span);
    }
    this.known.set(file, { text, base });
    this.allowance.allowFor(text);
    return base;
  }
}
