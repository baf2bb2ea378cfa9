import { STAGES, type Stage } from "@nanoshade/ir";
import { type OptionRules, optionIs } from "@nanoshade/pipeline";

/** The options that GLSL adds to those of every language. */
export interface GlslOptions {
  /** The stage of a shader that is given alone, since GLSL does not say. */
  readonly stage?: Stage;
}

export const GLSL_OPTIONS: OptionRules<GlslOptions> = {
  stage: optionIs.oneOf(STAGES),
};
