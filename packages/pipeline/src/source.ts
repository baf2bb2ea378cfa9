/** The text of a program, which can be many files. */
import { type KeysOf, requireKnownKeys } from "./known-keys.ts";

/** One file of a program. */
export interface SourceFile {
  /** The name that messages give it. Nothing is read from a disk. */
  readonly file: string;
  readonly text: string;
}

/** One text with no name, or a list of files. */
export type Source = string | readonly SourceFile[];

const FILE_KEYS: KeysOf<SourceFile> = { file: true, text: true };

/** The length of all the text together. */
export const sourceLength = (source: Source): number =>
  typeof source === "string" ? source.length : source.reduce((length, { text }) => length + text.length, 0);

/** All the text together, for reading. A comment names each file. */
export const printSource = (source: Source): string =>
  typeof source === "string" ? source : source.map(({ file, text }) => `// ${file}\n${text}`).join("\n");

/** Throws a `TypeError` that says what is wrong with a source, for callers who have no types. */
export function requireSource(source: unknown): asserts source is Source {
  if (typeof source === "string") return;
  if (!Array.isArray(source)) throw new TypeError("a source must be a string, or a list of { file, text }");
  if (source.length === 0) throw new TypeError("a list of files needs at least one { file, text }");
  const names = new Set<string>();
  for (const [i, item] of (source as unknown[]).entries()) {
    const owner = `item ${i} of the list of files`;
    if (typeof item !== "object" || item === null || Symbol.iterator in item)
      throw new TypeError(`${owner} must be { file, text }`);
    requireKnownKeys(item, FILE_KEYS, owner, "field");
    const { file, text }: Partial<Record<keyof SourceFile, unknown>> = item;
    if (typeof file !== "string" || file === "") throw new TypeError(`${owner} needs a name, as its 'file'`);
    if (typeof text !== "string") throw new TypeError(`the 'text' of '${file}' must be a string`);
    if (names.has(file)) throw new TypeError(`the list of files has '${file}' twice`);
    names.add(file);
  }
}

/** Whether a caller meant this as a source, well formed or not. A list of numbers is more likely meant as a binary. */
export const isSource = (input: unknown): input is Source =>
  typeof input === "string" || (Array.isArray(input) && typeof input[0] !== "number");
