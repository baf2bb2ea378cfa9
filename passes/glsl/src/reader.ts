import { type CompileResult, defineLanguage } from "@nanoshade/routes";
import { glslFrontEnd } from "./front-end.ts";
import { glslLanguage } from "./languages.ts";
import type { GlslInputResult } from "./link/program.ts";
import { GLSL_OPTIONS, type GlslOptions } from "./options.ts";

/** GLSL with no back end, for a bundle that only reads it. */
export const glslReader = defineLanguage<string, GlslOptions, CompileResult<string>, GlslInputResult>({
  programs: glslLanguage,
  frontEnd: glslFrontEnd,
  options: GLSL_OPTIONS,
});
