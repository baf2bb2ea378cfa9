/** Anyone can copy a shipped pass out of an idea's folder, since it uses only what the package exports. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { IDEAS } from "./support/folders.ts";

const ROOT = join(import.meta.dirname, "..");
const SCRATCH = join(ROOT, "test/.samples/public-passes");

function write(path, text) {
  mkdirSync(dirname(join(SCRATCH, path)), { recursive: true });
  writeFileSync(join(SCRATCH, path), text);
}

/** Copies a folder of passes, with every import from the workspace turned into one from these subpaths. */
function copy(idea, subpaths) {
  const source = join(ROOT, "passes", idea, "src");
  write(`${idea}/public.ts`, subpaths.map((subpath) => `export * from "${subpath}";\n`).join(""));
  for (const file of readdirSync(source, { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name))) {
    const barrel = `${"../".repeat(file.split(/[\\/]/).length)}public.ts`;
    write(
      `${idea}/src/${file}`,
      readFileSync(join(source, file), "utf8").replace(/"@nanoshade\/[\w-]+"/g, `"${barrel}"`),
    );
  }
}

test("the passes of every idea compile against public names alone", () => {
  rmSync(SCRATCH, { recursive: true, force: true });
  const everyday = ["nanoshade", "nanoshade/ir"];
  const models = ["hoist-locals", "lower-short-circuit"];
  for (const idea of IDEAS)
    copy(idea, models.includes(idea) ? everyday : [...everyday, "nanoshade/transform", "nanoshade/text"]);
  write("private.ts", 'import { interned } from "./hoist-locals/public.ts";\n');
  write("tsconfig.json", JSON.stringify({ extends: "../../../tsconfig.json", include: ["**/*.ts"], exclude: [] }));
  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", SCRATCH, "--pretty", "false"], {
    encoding: "utf8",
  });
  rmSync(SCRATCH, { recursive: true });
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/private\.ts.*has no exported member 'interned'/)]);
});
