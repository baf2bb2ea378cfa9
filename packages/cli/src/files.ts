import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { decodeText, reasonFor } from "@nanoshade/files";
import { type Terminal, UsageError } from "./command.ts";

/** Stands for standard input or output in place of a path. */
export const STANDARD = "-";

export const displayName = (path: string): string => (path === STANDARD ? "<stdin>" : path);

export async function readBytes(path: string, terminal: Terminal): Promise<Uint8Array> {
  try {
    return path === STANDARD ? await terminal.readStdin() : readFileSync(path);
  } catch (error) {
    throw new UsageError(`cannot read ${displayName(path)}: ${reasonFor(error)}`);
  }
}

/** Reads UTF-8, dropping a byte order mark. */
export const textOf = (bytes: Uint8Array, path: string): string => decodeText(bytes, displayName(path));

export const readText = async (path: string, terminal: Terminal): Promise<string> =>
  textOf(await readBytes(path, terminal), path);

export interface Output {
  readonly path: string;
  readonly data: string | Uint8Array;
}

/** Tells one file from another, whatever links or spellings lead to it. */
function identityOf(path: string): string | undefined {
  const stats = path === STANDARD ? undefined : statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Where a path leads once every link is followed, though the file or its folder may not exist yet. */
function beyondLinks(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats) return stats.isFile() || stats.isDirectory() ? realpathSync(path) : resolve(path);
  const folder = beyondLinks(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? beyondLinks(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

/** A rename would replace a file that a write could not. The mode is looked at too, since root may write to anything. */
function requireWritable(path: string, { mode }: Stats): void {
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  accessSync(path, constants.W_OK);
}

/** Writes beside the target, and gives the rename that would finish the job. A device or a pipe is just written to. */
function stage({ path, data }: Output, target: string, temporaries: string[]): () => void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() || path.endsWith(sep)) throw new Error("it is a folder");
  if (existing) requireWritable(path, existing);
  if (existing && !existing.isFile()) return () => writeFileSync(path, data);
  const temporary = `${target}.${process.pid}.tmp`;
  const newFolder = mkdirSync(dirname(target), { recursive: true });
  temporaries.push(newFolder ?? temporary);
  writeFileSync(temporary, data);
  if (existing) chmodSync(temporary, existing.mode);
  return () => renameSync(temporary, target);
}

/** Writes every file whole or, if one cannot be written, none. It never replaces one of `inputs`. */
export function writeOutputs(outputs: readonly Output[], inputs: readonly string[], terminal: Terminal): void {
  const targets = new Set<string>();
  const temporaries: string[] = [];
  let current = "";
  try {
    const protectedFiles = new Set(inputs.map(identityOf).filter(Boolean));
    const commits = outputs.map((output) => {
      current = output.path;
      const target = current === STANDARD ? STANDARD : beyondLinks(current);
      if (targets.has(target)) throw new Error("two outputs would both be written to it");
      targets.add(target);
      if (output.path === STANDARD) return () => terminal.out(output.data);
      if (protectedFiles.has(identityOf(output.path))) throw new Error("it is also an input");
      return stage(output, target, temporaries);
    });
    for (const [i, commit] of commits.entries()) {
      current = outputs[i].path;
      commit();
    }
  } catch (error) {
    for (const temporary of temporaries) rmSync(temporary, { force: true, recursive: true });
    throw new UsageError(`cannot write ${current}: ${reasonFor(error)}`);
  }
}
