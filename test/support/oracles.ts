import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";

export const REPOSITORY_ROOT = resolve(import.meta.dirname, "../..");
export const ORACLES_DIRECTORY = join(REPOSITORY_ROOT, ".oracles");

/** Something that the user must put right before anything can be measured. The message says how. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

/** The path of a file that `pnpm oracles` installs. */
export function oraclePath(relativePath: string, directory = ORACLES_DIRECTORY): string {
  const path = join(directory, relativePath);
  if (!existsSync(path)) throw new SetupError(`${path} is missing. Run \`pnpm oracles\` to install it.`);
  return path;
}

export function oracleLibrary(name: string): string {
  return oraclePath(`lib/lib${name}.${process.platform === "darwin" ? "dylib" : "so"}`);
}

/** The manifest that points the Vulkan loader at lavapipe. Its name includes the processor's. */
export function lavapipeManifest(): string {
  const directory = "share/vulkan/icd.d";
  const name = readdirSync(oraclePath(directory)).find((file) => file.startsWith("lvp_icd"));
  return oraclePath(`${directory}/${name ?? "lvp_icd.json"}`);
}
