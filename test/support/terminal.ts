import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { nanoshade } from "../../packages/cli/src/nanoshade.ts";

/** Runs the `nanoshade` command in this process. */
export async function cli(args: readonly string[], stdin: string | Uint8Array = "") {
  const out: Buffer[] = [];
  let stderr = "";
  const code = await nanoshade(args, {
    readStdin: async () => Buffer.from(stdin),
    out: (data) => void out.push(Buffer.from(data)),
    err(text) {
      stderr += text;
    },
    interactive: false,
    color: false,
  });
  const bytes = Buffer.concat(out);
  return { code, bytes, stdout: bytes.toString(), stderr };
}

/** Makes a folder with these files for one test, and gives a way to name paths in it. Its own name is awkward. */
export function folderWith(files: Readonly<Record<string, string | Uint8Array>>): (name?: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "mes données "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name = ""): string => join(folder, name);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  }
  return path;
}
