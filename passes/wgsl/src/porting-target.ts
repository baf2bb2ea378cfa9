import { shareDeclarations } from "@nanoshade/link";
import { defineLanguage } from "@nanoshade/routes";
import { wgslLanguage } from "./grammar/languages.ts";
import { legalizeAndCheck, legalizeLinked } from "./legalize.ts";
import { WGSL_OPTIONS, type WgslOptions } from "./options.ts";
import { plainWriter } from "./plain-writer.ts";
import type { WgslResult } from "./result.ts";

/** WGSL as other languages are ported to it, with no front end and no optimizer. */
export const wgslTarget = defineLanguage<string, WgslOptions, WgslResult>({
  programs: wgslLanguage,
  backEnd: {
    ...plainWriter,
    legalize: legalizeAndCheck,
    linked: { legalize: legalizeLinked, lower: shareDeclarations },
  },
  options: WGSL_OPTIONS,
});
