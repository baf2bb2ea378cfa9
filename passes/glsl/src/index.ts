export { glsl } from "./language.ts";
export { glslLanguage, glslSyntaxLanguage } from "./languages.ts";
export type { GlslOptions } from "./options.ts";
export { parseGlsl, parseGlslStages } from "./parse/parse-glsl.ts";
export type * as GlslSyntax from "./syntax.ts";
