import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { type Terminal, UsageError } from "./command.ts";

/** Stands for standard input or output in place of a path. */
export const STANDARD = "-";

export const displayName = (path: string): string => (path === STANDARD ? "<stdin>" : path);

export function reasonFor(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export async function readBytes(path: string, terminal: Terminal): Promise<Uint8Array> {
  try {
    return path === STANDARD ? await terminal.readStdin() : readFileSync(path);
  } catch (error) {
    throw new UsageError(`cannot read ${displayName(path)}: ${reasonFor(error)}`);
  }
}

/** Reads UTF-8, dropping a byte order mark. */
export async function readText(path: string, terminal: Terminal): Promise<string> {
  const bytes = await readBytes(path, terminal);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(
      `${displayName(path)} is not UTF-8 text: if it is UTF-16 or another encoding, save it as UTF-8`,
    );
  }
}

export interface Output {
  readonly path: string;
  readonly data: string | Uint8Array;
}

/** Tells one file from another, whatever links or spellings lead to it. */
function identityOf(path: string): string | undefined {
  const stats = path === STANDARD ? undefined : statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Where a file that does not exist yet is to be, if the path is a link to it. */
function beyondLinks(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? beyondLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** Writes beside the target, and gives the rename that would finish the job. A device or a pipe is just written to. */
function stage({ path, data }: Output, temporaries: string[]): () => void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error("it is a folder");
  if (existing && !existing.isFile()) return () => writeFileSync(path, data);
  const target = existing ? realpathSync(path) : beyondLinks(path);
  const temporary = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  temporaries.push(temporary);
  writeFileSync(temporary, data);
  if (existing) chmodSync(temporary, existing.mode);
  return () => renameSync(temporary, target);
}

function requireDistinct(outputs: readonly Output[]): void {
  const seen = new Set<string>();
  for (const { path } of outputs) {
    if (seen.has(resolve(path))) throw new UsageError(`two outputs would both be written to ${path}`);
    seen.add(resolve(path));
  }
}

/** Writes every file whole or, if one cannot be written, none. It never replaces one of `inputs`. */
export function writeOutputs(outputs: readonly Output[], inputs: readonly string[], terminal: Terminal): void {
  requireDistinct(outputs);
  const temporaries: string[] = [];
  let current = "";
  try {
    const protectedFiles = new Set(inputs.map(identityOf).filter(Boolean));
    const commits = outputs.map((output) => {
      current = output.path;
      if (output.path === STANDARD) return () => terminal.out(output.data);
      if (protectedFiles.has(identityOf(output.path))) throw new Error("it is also an input");
      return stage(output, temporaries);
    });
    for (const [i, commit] of commits.entries()) {
      current = outputs[i].path;
      commit();
    }
  } catch (error) {
    for (const temporary of temporaries) rmSync(temporary, { force: true });
    throw new UsageError(`cannot write ${current}: ${reasonFor(error)}`);
  }
}
