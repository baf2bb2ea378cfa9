import { readdirSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "./oracles.ts";

function testsUnder(folder: string): string[] {
  return readdirSync(join(REPOSITORY_ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testsUnder(path);
    return entry.name.endsWith(".property.test.ts") ? [path] : [];
  });
}

/** The path of every property test, from the root of the repository. */
export const propertyTests = (): string[] => ["packages", "passes", "examples", "test"].flatMap(testsUnder);
