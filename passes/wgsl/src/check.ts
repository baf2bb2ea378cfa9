import type { Diagnostic, Source } from "@nanoshade/pipeline";
import { type CommonOptions, diagnosticsOf } from "@nanoshade/routes";
import { wgslToTree } from "./front-end.ts";
import type { WgslOptions } from "./options.ts";

/** What `check` takes for WGSL. */
export interface WgslCheckOptions extends CommonOptions, WgslOptions {}

/** A pipeline gives each override a value, so choosing an entry point sets them. */
export const asPipeline = <Options extends CommonOptions>(options: Options): Options =>
  options.entryPoint === undefined ? options : { ...options, constants: options.constants ?? {} };

/** As `check`, for options that have been checked. */
export function diagnose(source: Source, { entryPoint, constants, target }: WgslCheckOptions): Diagnostic[] {
  const options = asPipeline({ entryPoint, constants, target });
  return diagnosticsOf(() => wgslToTree.run(source, options));
}
