import { existsSync, realpathSync } from "node:fs";
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { UsageError } from "./command.ts";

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

async function enableTypeScript(path: string): Promise<void> {
  const tsx = await import("tsx/esm/api").catch(() => {
    throw new UsageError(`cannot load ${path}: TypeScript needs the package tsx, so run 'npm install --save-dev tsx'`);
  });
  tsx.register();
}

/** The exports of a file that the user wrote. */
export async function importOwn(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path)) throw new UsageError(`cannot read ${path}: no such file`);
  const url = pathToFileURL(realpathSync(path)).href;
  if (/\.m?ts$/.test(url)) await enableTypeScript(path);
  treatAsModule(url);
  return import(url).catch((error) => {
    throw new UsageError(`cannot load ${path}: ${error.message}`);
  });
}
