import { type Choice, defineLanguage, requestsAmong, type ShaderLanguage, translate } from "@nanoshade/routes";
import { wgslWriter } from "./back-end.ts";
import type { WgslCheckOptions } from "./check.ts";
import { wgslFrontEnd } from "./front-end.ts";
import { wgslLanguage } from "./grammar/languages.ts";
import { WGSL_OPTIONS } from "./options.ts";
import type { WgslResult } from "./result.ts";

/** WGSL without the passes that port other languages to it, which are most of its back end. */
const wgslAlone = defineLanguage({
  programs: wgslLanguage,
  frontEnd: wgslFrontEnd,
  backEnd: wgslWriter,
  options: WGSL_OPTIONS,
});

const request = requestsAmong([wgslAlone]);

/** Translates WGSL to WGSL, or to a language that is given as a value. Throws `CompileError` if it is not valid. */
export function compileWgsl(source: string, options: WgslCheckOptions & { readonly to: "wgsl" }): WgslResult;
export function compileWgsl<Output, Options, Result>(
  source: string,
  options: WgslCheckOptions & NoInfer<Options> & { readonly to: ShaderLanguage<Output, Options, Result> },
): Result;
export function compileWgsl(source: string, options: WgslCheckOptions & Choice): unknown {
  const { to } = request(source, options, "compile");
  return translate(source, { from: wgslAlone, to }, options);
}
