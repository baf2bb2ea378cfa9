import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "./oracles.ts";

const folders = readdirSync(join(REPOSITORY_ROOT, "passes"));

/** The folders of `passes` that define a language, for which they need `routes`. */
export const LANGUAGES = folders.filter((name) =>
  readFileSync(join(REPOSITORY_ROOT, "passes", name, "package.json"), "utf8").includes('"@nanoshade/routes"'),
);

/** The others, each of which holds the passes for one idea. */
export const IDEAS = folders.filter((name) => !LANGUAGES.includes(name));
