import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { SourceFile } from "@nanoshade/pipeline";
import { reasonFor, textOf } from "./files.ts";

/** The text files of a command: those that it names, and those that they include. */
export class TextFiles {
  private readonly folders: readonly string[];
  private readonly texts = new Map<string, string>();

  /** `folders` are searched after the folder of the file that has the `#include`. */
  constructor(folders: readonly string[]) {
    this.folders = folders;
  }

  get all(): SourceFile[] {
    return [...this.texts].map(([file, text]) => ({ file, text }));
  }

  add({ file, text }: SourceFile): void {
    this.texts.set(file, text);
  }

  /** For the option `include`. */
  readonly include = (path: string, from: string): SourceFile | undefined => {
    const candidates = isAbsolute(path) ? [path] : [dirname(from), ...this.folders].map((folder) => join(folder, path));
    try {
      // A device or a pipe might never end.
      const file = candidates.find((each) => statSync(each, { throwIfNoEntry: false })?.isFile());
      if (file === undefined) return undefined;
      const text = this.texts.get(file) ?? textOf(readFileSync(file), file);
      this.add({ file, text });
      return { file, text };
    } catch (error) {
      throw new Error(reasonFor(error));
    }
  };
}
