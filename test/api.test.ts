import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as passes from "nanoshade/passes";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");

const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => readFileSync(join(ROOT, folder, file), "utf8"));

const library = ["packages", "passes"]
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}/src`))
  .filter((folder) => !/playground|views/.test(folder))
  .flatMap(sourcesIn)
  .join("\n");

const listed = sourcesIn("packages/api/src").flatMap((text) =>
  [...text.matchAll(/^export \{([^}]*)\}/gm)].flatMap(([, names]) => names.match(/\w+(?=,|\s*$)/g)),
);

test("every public name has a doc comment", () => {
  const declaration =
    /\*\/\n(?:\/\/.*\n)?export (?:type \* as|\* as|const|(?:abstract )?class|interface|type|(?:async )?function) (\w+)/g;
  const documented = new Set([...library.matchAll(declaration)].map(([, name]) => name));
  const names = [...listed, ...Object.keys(passes)].filter((name) => name !== "default");
  expect(names.length).toBeGreaterThan(150);
  expect(names.filter((name) => !documented.has(name))).toEqual([]);
});
