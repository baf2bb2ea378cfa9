import { STAGES, type Stage, TEXEL_FORMATS } from "@nanoshade/ir";
import { type OptionRules, optionIs } from "@nanoshade/pipeline";
import { PREPROCESSOR_OPTIONS, type PreprocessorOptions } from "@nanoshade/text";
import { INTERFACE_OPTIONS, type InterfaceOptions } from "./link/options.ts";

/** The options that GLSL adds to those of every language. */
export interface GlslOptions extends PreprocessorOptions, InterfaceOptions {
  /** The stage of a shader that is given alone, since GLSL does not say. A file named like `sky.frag` needs none. */
  readonly stage?: Stage;
  /** Depth textures have one mip level, so a depth comparison may ignore its gradients, its bias and its level. */
  readonly singleLevelDepth?: boolean;
  /** Textures of integers have one mip level, so `texture` may read the nearest texel of the first. */
  readonly singleLevelIntegers?: boolean;
  /** The format, as WGSL spells it, of a `writeonly` image that has none. */
  readonly storageFormat?: string;
}

export const GLSL_OPTIONS: OptionRules<GlslOptions> = {
  ...PREPROCESSOR_OPTIONS,
  ...INTERFACE_OPTIONS,
  stage: optionIs.oneOf(STAGES),
  singleLevelDepth: optionIs.flag,
  singleLevelIntegers: optionIs.flag,
  storageFormat: optionIs.oneOf(TEXEL_FORMATS),
};
