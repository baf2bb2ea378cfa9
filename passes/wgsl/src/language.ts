import { defineLanguage } from "@nanoshade/routes";
import { wgslWriter } from "./back-end.ts";
import { wgslFrontEnd } from "./front-end.ts";
import { wgslLanguage } from "./grammar/languages.ts";
import { WGSL_OPTIONS, type WgslOptions } from "./options.ts";
import { wgslTarget } from "./porting-target.ts";
import type { WgslResult } from "./result.ts";

/** WGSL, to read and to write. */
export const wgsl = defineLanguage<string, WgslOptions, WgslResult>({
  programs: wgslLanguage,
  extensions: [".wgsl"],
  frontEnd: wgslFrontEnd,
  backEnd: { ...wgslTarget.backEnd, ...wgslWriter },
  options: WGSL_OPTIONS,
});
