import { isSource, pipeline, requireSource, type Source } from "@nanoshade/pipeline";
import { defineLanguage } from "@nanoshade/routes";
import { typecheck } from "../typecheck/typecheck.ts";
import { checkUniformity } from "../uniformity/uniformity.ts";
import { gatherModules } from "./gather-modules.ts";
import { weslSourceLanguage } from "./languages.ts";
import { WESL_OPTIONS, type WeslOptions } from "./options.ts";
import { shortenPaths } from "./shorten-paths.ts";

/** WGSL in many files: with WESL's `import` and `@if`, and with `#include`, `#define` and `#if`. */
export const wesl = defineLanguage<Source, WeslOptions>({
  programs: weslSourceLanguage,
  extensions: [".wesl"],
  frontEnd: {
    read: pipeline(gatherModules, shortenPaths, typecheck, checkUniformity),
    input: { description: "a string of WESL, or a list of WESL files", fits: isSource, require: requireSource },
    isStrict: true,
  },
  options: WESL_OPTIONS,
});
