import { defineLanguage } from "@nanoshade/routes";
import { glslFrontEnd } from "./front-end.ts";
import { glslLanguage, STAGE_EXTENSIONS } from "./languages.ts";
import type { GlslInputResult } from "./link/program.ts";
import { GLSL_OPTIONS, type GlslOptions } from "./options.ts";
import { glslBackEnd } from "./write/back-end.ts";
import { GLSL_OUTPUT_OPTIONS, type GlslOutputOptions } from "./write/options.ts";
import type { GlslOutput } from "./write/result.ts";

/** GLSL ES and Vulkan's GLSL, to read and to write. */
export const glsl = defineLanguage<string, GlslOptions & GlslOutputOptions, GlslOutput, GlslInputResult>({
  programs: glslLanguage,
  extensions: [".glsl", ...Object.values(STAGE_EXTENSIONS)],
  stageExtensions: STAGE_EXTENSIONS,
  frontEnd: glslFrontEnd,
  backEnd: glslBackEnd,
  options: { ...GLSL_OPTIONS, ...GLSL_OUTPUT_OPTIONS },
});
