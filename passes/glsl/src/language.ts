import { definePass, type Tree, treeLanguage } from "@nanoshade/ir";
import { isSource, makeSpan, requireSource, SourceError } from "@nanoshade/pipeline";
import { defineLanguage } from "@nanoshade/routes";
import { glslLanguage, STAGE_EXTENSIONS } from "./languages.ts";
import { GLSL_OPTIONS, type GlslOptions } from "./options.ts";

const refuseGlsl = definePass({
  name: "refuse-glsl",
  from: glslLanguage,
  to: treeLanguage,
  run(): Tree {
    throw new SourceError("unsupported", "GLSL cannot be read yet", makeSpan(0, 1));
  },
});

/** GLSL ES and Vulkan's GLSL. */
export const glsl = defineLanguage<string, GlslOptions>({
  programs: glslLanguage,
  extensions: [".glsl", ...Object.values(STAGE_EXTENSIONS)],
  stageExtensions: STAGE_EXTENSIONS,
  frontEnd: {
    read: refuseGlsl,
    input: { description: "a string of GLSL, or a list of GLSL files", fits: isSource, require: requireSource },
  },
  options: GLSL_OPTIONS,
});
