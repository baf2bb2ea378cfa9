/** Which files are shaders, and in which language. */
import { glsl } from "@nanoshade/glsl";
import type { AnyLanguage } from "@nanoshade/routes";
import { spirv } from "@nanoshade/spirv";
import { wesl, wgsl } from "@nanoshade/wgsl";

/** An import with a query, such as `?raw` or `?url`, is left to the bundler. Vite adds `?v=` to some by itself. */
export const SHADER_ID = /^[^?]+\.(?:wgsl|wesl|spv|glsl|vert|frag|comp|stages)(?:\?v=\w+)?$/;

export const isShaderName = (name: string): boolean => SHADER_ID.test(name);

export const fileOf = (id: string): string => id.replace(/\?v=\w+$/, "");

export const isStagesFile = (file: string): boolean => file.endsWith(".stages");

export const languageOf = (file: string): AnyLanguage | undefined =>
  [wgsl, wesl, spirv, glsl].find(({ extensions }) => extensions?.some((extension) => file.endsWith(extension)));

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const EXPORT =
  /(?:^|[;}])[ \t]*(?:export(?:\s+(?:default|const|let|var)\b|\s*[{*])|module\.exports\b|exports\.\w+\s*=\s*["'`])/m;

/** No shader has an export, since its language reserves the word. A shader that JavaScript quotes can hide one in a comment. */
export function isJavaScript(text: string): boolean {
  return (
    EXPORT.test(text) && (EXPORT.test(text.replace(COMMENT, "")) || /^(?:var|let|const) [\w$]+ ?= ?["'`]/m.test(text))
  );
}
