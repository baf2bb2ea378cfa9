import { STAGES, type Stage } from "@nanoshade/ir";
import { type OptionRules, optionIs } from "@nanoshade/pipeline";
import { PREPROCESSOR_OPTIONS, type PreprocessorOptions } from "@nanoshade/text";

/** The options that GLSL adds to those of every language. */
export interface GlslOptions extends PreprocessorOptions {
  /** The stage of a shader that is given alone, since GLSL does not say. */
  readonly stage?: Stage;
}

export const GLSL_OPTIONS: OptionRules<GlslOptions> = {
  ...PREPROCESSOR_OPTIONS,
  stage: optionIs.oneOf(STAGES),
};
