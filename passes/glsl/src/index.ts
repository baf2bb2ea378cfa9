export { glsl } from "./language.ts";
export { glslLanguage, glslSyntaxLanguage } from "./languages.ts";
export type { ShadertoyOptions } from "./link/options.ts";
export type * from "./link/program.ts";
export { type UniformValue, type UniformWriter, uniformWriter } from "./link/uniform-writer.ts";
export type { GlslOptions } from "./options.ts";
export { parseGlsl, parseGlslStages } from "./parse/parse-glsl.ts";
export { glslReader } from "./reader.ts";
export type * as GlslSyntax from "./syntax.ts";
