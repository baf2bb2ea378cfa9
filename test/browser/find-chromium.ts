import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findChromium({ NANOSHADE_CHROMIUM: chosen, PATH = "" }: NodeJS.ProcessEnv = process.env): string {
  if (chosen && !isProgram(chosen)) throw new Error(`NANOSHADE_CHROMIUM is '${chosen}', which is not a program`);
  const folders = PATH.split(delimiter).filter(Boolean);
  const found = chosen || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium: put it on PATH (apt-get install chromium), or set NANOSHADE_CHROMIUM.",
  );
}
