import type { Source } from "@nanoshade/pipeline";
import { type Choice, type ShaderLanguage, translate } from "@nanoshade/routes";
import { wgslWriter } from "./back-end.ts";
import type { WgslCheckOptions } from "./check.ts";
import { wgslRequests } from "./front-end.ts";
import type { WgslResult } from "./result.ts";

/** It leaves out the passes that port other languages to WGSL, which are most of the back end. */
const request = wgslRequests(wgslWriter);

/** Translates WGSL to WGSL, or to a language that is given as a value. Throws `CompileError` if it is not valid. */
export function compileWgsl(source: Source, options: WgslCheckOptions & { readonly to: "wgsl" }): WgslResult;
export function compileWgsl<Output, Options, Result>(
  source: Source,
  options: WgslCheckOptions & NoInfer<Options> & { readonly to: ShaderLanguage<Output, Options, Result> },
): Result;
export function compileWgsl(source: Source, options: WgslCheckOptions & Choice): unknown {
  return translate(source, request(source, options, "compile"), options);
}
