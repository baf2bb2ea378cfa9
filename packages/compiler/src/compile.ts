import type { ByStage } from "@nanoshade/ir";
import { selectEntryPoint } from "@nanoshade/overrides";
import { pipelineOf, type Source } from "@nanoshade/pipeline";
import { type Choice, isStages, type LinkResult, translate } from "@nanoshade/routes";
import type { SpirvResult } from "@nanoshade/spirv";
import { describeTree, type Reflection, type WgslResult, wgsl, wgslToReflection } from "@nanoshade/wgsl";
import type { From, Given, Shader, ShaderOptions, Stages, To, ToSpirv, ToWgsl } from "./compile-options.ts";
import { request } from "./languages.ts";
import { readingAsWritten } from "./read-ported.ts";

/** A result has `entryPoints` if the input is stages. */
type ResultFor<Input, Result> = Input extends Shader
  ? Result
  : Input extends ByStage<unknown>
    ? Result & LinkResult
    : Result;

/**
 * Translates a shader, with every check that its language asks for. Throws `CompileError` if it is not valid, or uses
 * what the other language cannot express. Without `entryPoint`, every entry point is kept. Without `constants`, overrides
 * can still be set afterwards. Stages that are given together are linked, and become one module.
 */
export function compile<Input extends Shader | Stages>(input: Input, options: ToSpirv): ResultFor<Input, SpirvResult>;
export function compile<Input extends Shader | Stages>(input: Input, options: ToWgsl): ResultFor<Input, WgslResult>;
export function compile(input: Shader | Stages, options: ToSpirv | ToWgsl): SpirvResult | WgslResult;
export function compile<Input extends Shader | Stages, Output, Options, Result>(
  input: Input,
  options: To<Output, Options, Result>,
): ResultFor<Input, Result>;
export function compile<Source, Input extends Given<Source> | ByStage<Given<Source>>, Options, Findings>(
  input: Input,
  options: From<Source, Options, Findings> & ToSpirv,
): ResultFor<Input, SpirvResult> & Findings;
export function compile<Source, Input extends Given<Source> | ByStage<Given<Source>>, Options, Findings>(
  input: Input,
  options: From<Source, Options, Findings> & ToWgsl,
): ResultFor<Input, WgslResult> & Findings;
export function compile<
  Source,
  Input extends Given<Source> | ByStage<Given<Source>>,
  Options,
  Output,
  ToOptions,
  Result,
  Findings,
>(
  input: Input,
  options: From<Source, Options, Findings> & To<Output, ToOptions, Result>,
): ResultFor<Input, Result> & Findings;
export function compile(input: unknown, options: ShaderOptions & Choice): unknown {
  return translate(input, request(input, options ?? {}, "compile"), options ?? {});
}

/**
 * Describes what a host needs to know to use a shader: its entry points, resources, structures and overrides.
 * Throws `CompileError` if the shader is not well typed. `constants` need not give every override a value. For a language
 * that has to be ported, it describes the WGSL that `compile` gives with the same options, since that is what WebGPU will see.
 */
export function reflect(input: Shader | Stages, options?: ShaderOptions): Reflection;
export function reflect<Source, Options>(
  input: NoInfer<Given<Source> | ByStage<Given<Source>>>,
  options: From<Source, Options>,
): Reflection;
export function reflect(input: unknown, options: ShaderOptions & Choice = {}): Reflection {
  const { from } = request(input, options, "reflect");
  if (from === wgsl) return wgslToReflection.run(input as Source, options).output;
  const reading = readingAsWritten(from);
  if (reading && !isStages(input))
    return pipelineOf<unknown, Reflection>([reading, selectEntryPoint, describeTree]).run(input, options as object)
      .output;
  return wgslToReflection.run(translate(input, { from, to: wgsl }, options).output as string).output;
}
