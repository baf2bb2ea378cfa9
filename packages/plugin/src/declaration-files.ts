/** The files in which TypeScript looks for the types of shaders: `a.d.wgsl.ts` for `a.wgsl`. */
import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { messageOf } from "@nanoshade/pipeline";
import { HEADER } from "./generate/declarations.ts";
import { isShaderName } from "./kinds.ts";
import { refusal } from "./refusal.ts";

export const declarationPathOf = (shader: string): string => shader.replace(/\.(\w+)$/, ".d.$1.ts");

/** The shader that a file would declare, by its name. */
export function shaderOfDeclarations(path: string): string | undefined {
  const shader = path.replace(/\.d\.(\w+)\.ts$/, ".$1");
  return shader !== path && isShaderName(shader) ? shader : undefined;
}

/** What the file holds, if nanoshade wrote it. A link is never its work. Git may have changed the ends of its lines. */
function generatedText(path: string): string | undefined {
  const text = lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
  return text.startsWith(HEADER) ? text.replaceAll("\r\n", "\n") : undefined;
}

export const isGenerated = (path: string): boolean => generatedText(path) !== undefined;

/**
 * Says whether the declarations of a shader were out of date, and writes them unless `isTrial`. A file that is right is
 * not touched, so that no watcher starts again. Throws `CompileError` if someone else's file is in the way.
 */
export function writeDeclarations(shader: string, text: string, isTrial = false): boolean {
  const path = declarationPathOf(shader);
  try {
    const before = generatedText(path);
    if (before === text) return false;
    if (before === undefined && lstatSync(path, { throwIfNoEntry: false }))
      throw new Error("nanoshade did not write the file that is there. Remove it, to get a generated one");
    if (!isTrial) writeFileSync(path, text);
    return true;
  } catch (error) {
    throw refusal(`cannot write ${path}: ${messageOf(error)}`);
  }
}
