import { getSystemErrorMap } from "node:util";

/** A mistake in the command line, or a file that cannot be used. It is shown without a stack trace. */
export class UsageError extends Error {}

export function reasonFor(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Reads UTF-8, dropping a byte order mark. */
export function decodeText(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${path} is not UTF-8 text: if it is UTF-16 or another encoding, save it as UTF-8`);
  }
}
