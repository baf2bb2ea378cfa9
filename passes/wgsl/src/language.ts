import { shareDeclarations } from "@nanoshade/link";
import { defineLanguage } from "@nanoshade/routes";
import { wgslWriter } from "./back-end.ts";
import { wgslFrontEnd } from "./front-end.ts";
import { wgslLanguage } from "./grammar/languages.ts";
import { legalizeAndCheck, legalizeLinked } from "./legalize.ts";
import { WGSL_OPTIONS, type WgslOptions } from "./options.ts";
import type { WgslResult } from "./result.ts";

/** WGSL, to read and to write. */
export const wgsl = defineLanguage<string, WgslOptions, WgslResult>({
  programs: wgslLanguage,
  extensions: [".wgsl"],
  frontEnd: wgslFrontEnd,
  backEnd: {
    ...wgslWriter,
    legalize: legalizeAndCheck,
    linked: { legalize: legalizeLinked, lower: shareDeclarations },
  },
  options: WGSL_OPTIONS,
});
