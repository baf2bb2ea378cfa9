import { type GlslInputResult, type GlslOptions, glslReader } from "@nanoshade/glsl";
import type { ByStage } from "@nanoshade/ir";
import type { Source } from "@nanoshade/pipeline";
import {
  type Choice,
  type CommonOptions,
  type LinkResult,
  requestsAmong,
  type ShaderLanguage,
  translate,
} from "@nanoshade/routes";
import { type WgslOptions, type WgslResult, wgsl } from "@nanoshade/wgsl";

type Options = CommonOptions & GlslOptions;

/** A result has `entryPoints` if the input is stages. */
type ResultFor<Input, Result> = Result & GlslInputResult & (Input extends Source ? unknown : LinkResult);

const request = requestsAmong([glslReader, wgsl]);

/**
 * Translates GLSL to WGSL, or to a language that is given as a value. It is `compile` with `from: glsl`, in a bundle that
 * has nothing of SPIR-V, or of writing GLSL. Throws `CompileError` if the shader is not valid.
 */
export function portGlsl<Input extends Source | ByStage<Source>>(
  input: Input,
  options: Options & WgslOptions & { readonly to: "wgsl" },
): ResultFor<Input, WgslResult>;
export function portGlsl<Input extends Source | ByStage<Source>, Output, ToOptions, Result>(
  input: Input,
  options: Options & NoInfer<ToOptions> & { readonly to: ShaderLanguage<Output, ToOptions, Result> },
): ResultFor<Input, Result>;
export function portGlsl(input: unknown, options: Options & Choice = {}): unknown {
  return translate(
    input,
    request(input, options?.from ? options : { ...options, from: glslReader }, "compile"),
    options,
  );
}
