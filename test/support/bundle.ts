import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type Rolldown } from "vite";
import { REPOSITORY_ROOT } from "./oracles.ts";

export interface Bundle {
  readonly code: string;
  /** The bytes that each file of the package gave to it, before minifying. */
  readonly parts: ReadonlyMap<string, number>;
}

/** Builds a page that imports one name from the built package, with no configuration. */
export async function viteBundleOf(name: string, from: string): Promise<Bundle> {
  const root = mkdtempSync(join(tmpdir(), "nanoshade-page-"));
  try {
    mkdirSync(join(root, "node_modules"));
    symlinkSync(REPOSITORY_ROOT, join(root, "node_modules/nanoshade"), "junction");
    writeFileSync(join(root, "index.html"), '<script type="module" src="./main.js"></script>');
    writeFileSync(join(root, "main.js"), `import { ${name} } from "${from}"; globalThis.used = ${name};`);
    const { output } = (await build({ root, logLevel: "silent", build: { write: false } })) as Rolldown.RolldownOutput;
    const chunks = output.filter((file) => file.type === "chunk");
    const modules = chunks.flatMap(({ modules }) => Object.entries(modules));
    return {
      code: chunks.map(({ code }) => code).join(""),
      parts: new Map(modules.map(([path, { renderedLength }]) => [path, renderedLength])),
    };
  } finally {
    rmSync(root, { recursive: true });
  }
}
