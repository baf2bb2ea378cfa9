import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Program } from "./corpus.ts";

/** The WGSL files of a folder of this repository, such as `test/traps`. */
export function shadersIn(folder: string): Program<string>[] {
  const path = join(import.meta.dirname, "../..", folder);
  const names = readdirSync(path).filter((name) => name.endsWith(".wgsl"));
  return names.map((id) => ({ id, source: readFileSync(join(path, id), "utf8") }));
}

export const OWN_SHADERS = ["examples", "test/shaders", "test/traps"].flatMap(shadersIn);
