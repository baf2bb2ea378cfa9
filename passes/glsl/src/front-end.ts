import {
  type ByStage,
  definePass,
  FACTS,
  type FactName,
  LAYOUT_FACTS,
  stagesLanguage,
  type Tree,
  treeLanguage,
  treeStagesLanguage,
} from "@nanoshade/ir";
import { type Context, isSource, pipeline, requireSource, SourceError } from "@nanoshade/pipeline";
import { type FrontEnd, stageOfName } from "@nanoshade/routes";
import { checkStage, checkTogether } from "./check/check-glsl.ts";
import { glslSyntaxLanguage, STAGE_EXTENSIONS } from "./languages.ts";
import { programResult } from "./link/describe-program.ts";
import { linkGlsl, linkGlslAlone } from "./link/link-glsl.ts";
import type { GlslInputResult } from "./link/program.ts";
import { completeShadertoy, completeShadertoyStages } from "./link/shadertoy.ts";
import type { GlslOptions } from "./options.ts";
import { parseGlsl, parseGlslStages } from "./parse/parse-glsl.ts";
import type * as Syntax from "./syntax.ts";

const NEVER_CHECKED: readonly string[] = [
  ...LAYOUT_FACTS,
  "entry-point-signature",
  "external-texture",
  "buffer-view",
  "irreducible-loop",
  "kill-statement",
  "labelled-exit",
  "pointer-let",
];

/**
 * Resolves the names of one stage, works out its types, and refuses what GLSL does not allow.
 *
 * Before: `uniform float time; void main() { gl_FragColor = vec4(time); }`
 * After:  `var<uniform> time: f32; @location(0) var<output> gl_FragColor: vec4f; @fragment fn main() { … }`
 */
export const checkGlsl = definePass({
  name: "check-glsl",
  summary: "Checks one stage of GLSL, and gives its Tree",
  from: glslSyntaxLanguage,
  to: treeLanguage,
  introduces: (Object.keys(FACTS) as FactName[]).filter((name) => !NEVER_CHECKED.includes(name)),
  run(syntax: Syntax.Module, context: Context<GlslOptions>): Tree {
    const named = stageOfName(context.sources.files[0].file, { stageExtensions: STAGE_EXTENSIONS });
    const { shadertoy, stage = shadertoy ? "fragment" : named } = context.options;
    if (stage) return checkStage(syntax, stage, context);
    throw new SourceError(
      "stage",
      "GLSL does not say its stage: give the option 'stage', an object such as { fragment }, or a file named like 'sky.frag'",
    );
  },
});

/** As `checkGlsl`, for stages that are given together. */
export const checkGlslStages = definePass({
  name: "check-glsl-stages",
  summary: "Checks each stage of GLSL, and gives its Tree",
  from: stagesLanguage(glslSyntaxLanguage),
  to: treeStagesLanguage,
  run: (stages: ByStage<Syntax.Module>, context: Context<GlslOptions>) => checkTogether(stages, context),
});

export const glslFrontEnd: FrontEnd<string, GlslInputResult> = {
  read: pipeline(completeShadertoy, parseGlsl, checkGlsl, linkGlslAlone),
  readStages: pipeline(completeShadertoyStages, parseGlslStages, checkGlslStages, linkGlsl),
  input: { description: "a string of GLSL, or a list of GLSL files", fits: isSource, require: requireSource },
  result: programResult,
};
