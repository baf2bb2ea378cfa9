import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

/** Writes the page beside a bundle. Vite does this by itself. */
export function writePage(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/index.html`, readFileSync("index.html", "utf8").replace("./src/main.ts", "./main.js"));
}
