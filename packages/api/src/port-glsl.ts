import { type GlslInputResult, type GlslOptions, glslReader } from "@nanoshade/glsl";
import type { ByStage } from "@nanoshade/ir";
import type { Source } from "@nanoshade/pipeline";
import {
  type Choice,
  type CommonOptions,
  composer,
  type LinkResult,
  languageOfInput,
  optionCheckFor,
  translateBy,
} from "@nanoshade/routes";
import { type WgslOptions, type WgslResult, wgslTarget } from "@nanoshade/wgsl";

type Options = Omit<CommonOptions, "optimize"> & GlslOptions & WgslOptions & { readonly to: "wgsl" };

const requireOptions = optionCheckFor([glslReader, wgslTarget]);
const pipelineFor = composer({});

/**
 * Translates GLSL to WGSL. It is `compile` with `from: glsl`, in a bundle that has no optimizer and writes no other
 * language. Throws `CompileError` if the shader is not valid.
 */
export function portGlsl(input: Source, options: Options): WgslResult & GlslInputResult;
export function portGlsl(input: ByStage<Source>, options: Options): WgslResult & GlslInputResult & LinkResult;
export function portGlsl(input: unknown, options: CommonOptions & Choice = {}): unknown {
  requireOptions(options, "compile");
  const { from = glslReader, to, optimize } = options;
  if (to !== wgslTarget.id || Object(from).id !== glslReader.id || optimize)
    throw new TypeError(
      `compile from nanoshade/glsl needs to: "wgsl", and does not optimize: for more, import it from nanoshade`,
    );
  return translateBy(
    pipelineFor,
    input,
    { from: languageOfInput(input, [glslReader], options), to: wgslTarget },
    options,
  );
}
