import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** For tests: loads an example with one piece of its text replaced, to show that a check would catch the mistake. */
export async function withBug<Exports>(file: string, right: string, wrong: string): Promise<Exports> {
  const source = readFileSync(join(import.meta.dirname, file), "utf8");
  if (source.split(right).length !== 2) throw new Error(`${file} must have '${right}' exactly once`);
  const folder = mkdtempSync(join(tmpdir(), "nanoshade-"));
  try {
    writeFileSync(join(folder, file), source.split(right).join(wrong));
    return await import(join(folder, file));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
