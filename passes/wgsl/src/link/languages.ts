import type { Language, Source } from "@nanoshade/pipeline";
import { syntaxLanguage, wgslSourceLanguage } from "../grammar/languages.ts";
import type * as Syntax from "../syntax.ts";

/** The text of a root module, which can be a list of files. */
export const weslSourceLanguage: Language<Source> = { ...wgslSourceLanguage, name: "WESL" };

/**
 * Syntax in which each declaration at module scope, and each use of one, is named by its path, as in
 * `lygia::math::consts::PI`. Those of the root module have nothing before the `::`.
 */
export const pathSyntaxLanguage: Language<Syntax.Module> = { ...syntaxLanguage, name: "PathSyntax" };

export const SEPARATOR = "::";

export const isPath = (name: string): boolean => name.includes(SEPARATOR);

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf(":") + 1);
