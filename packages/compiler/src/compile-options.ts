/** What `compile`, `check` and `reflect` take. */

import type { ByStage, RelaxOption } from "@nanoshade/ir";
import type { Source } from "@nanoshade/pipeline";
import type { CommonOptions, ShaderLanguage } from "@nanoshade/routes";
import type { SpirvLanguageOptions } from "@nanoshade/spirv";
import type { WgslOptions, WgslPortingOptions } from "@nanoshade/wgsl";

/** WGSL text, a list of WGSL files that make one module, or a SPIR-V binary. */
export type Shader = Source | Uint32Array | Uint8Array;

/** A SPIR-V binary for each of the stages to link. One binary can be given for several. */
export type Stages = ByStage<Uint32Array | Uint8Array>;

/** The options for SPIR-V that becomes WGSL. They do nothing for WGSL input. */
export interface PortingOptions extends WgslPortingOptions, RelaxOption, Pick<SpirvLanguageOptions, "storageFormat"> {}

/** What `compile`, `check` and `reflect` take, beside the languages. An option that a route does not need is ignored. */
export interface ShaderOptions extends CommonOptions, WgslOptions, SpirvLanguageOptions {}

/** What `compile` takes to write SPIR-V. */
export interface ToSpirv extends ShaderOptions {
  readonly to: "spirv";
}

/** What `compile` takes to write WGSL. */
export interface ToWgsl extends ShaderOptions {
  readonly to: "wgsl";
}

/** A shader in a language whose programs are of this type. A language of text may also take a list of files. */
export type Given<Program> = Program extends string ? Source : Program;

/** The options for a shader in a language that is given as a value. */
export type From<Source, Options, Findings = unknown> = ShaderOptions &
  NoInfer<Options> & { readonly from: ShaderLanguage<Source, Options, unknown, Findings> };

/** The options for output in a language that is given as a value. */
export type To<Output, Options, Result> = ShaderOptions &
  NoInfer<Options> & { readonly to: ShaderLanguage<Output, Options, Result> };
