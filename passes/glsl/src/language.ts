import { type CompileResult, defineLanguage } from "@nanoshade/routes";
import { glslFrontEnd } from "./front-end.ts";
import { glslLanguage, STAGE_EXTENSIONS } from "./languages.ts";
import type { GlslInputResult } from "./link/program.ts";
import { GLSL_OPTIONS, type GlslOptions } from "./options.ts";

/** GLSL ES and Vulkan's GLSL. */
export const glsl = defineLanguage<string, GlslOptions, CompileResult<string>, GlslInputResult>({
  programs: glslLanguage,
  extensions: [".glsl", ...Object.values(STAGE_EXTENSIONS)],
  stageExtensions: STAGE_EXTENSIONS,
  frontEnd: glslFrontEnd,
  options: GLSL_OPTIONS,
});
