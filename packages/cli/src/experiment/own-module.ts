import { existsSync, realpathSync } from "node:fs";
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { UsageError } from "../command.ts";

/**
 * Has Node load a file as an ES module, wherever it lies. As CommonJS it would get a second copy of this package,
 * whose types are other objects than ours.
 */
function treatAsModule(url: string): void {
  const hook = `export const resolve = async (specifier, context, next) => {
    const found = await next(specifier, context);
    return found.url === ${JSON.stringify(url)} ? { ...found, format: "module" } : found;
  };`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

/** The exports of a file that the user wrote. */
export async function importOwn(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path)) throw new UsageError(`cannot read ${path}: no such file`);
  const url = pathToFileURL(realpathSync(path)).href;
  treatAsModule(url);
  return import(url).catch((error) => {
    const needsTsx = error.code === "ERR_UNKNOWN_FILE_EXTENSION";
    throw new UsageError(
      `cannot load ${path}: ${needsTsx ? "run with NODE_OPTIONS='--import tsx' to load TypeScript" : error.message}`,
    );
  });
}
