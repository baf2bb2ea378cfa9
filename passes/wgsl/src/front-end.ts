import { selectEntryPoint, substituteOverrides } from "@nanoshade/overrides";
import { pipeline } from "@nanoshade/pipeline";
import { defineLanguage, type FrontEnd, requestsAmong } from "@nanoshade/routes";
import { wgslLanguage } from "./grammar/languages.ts";
import { WGSL_OPTIONS } from "./options.ts";
import { parse } from "./parse/parse.ts";
import { typecheck } from "./typecheck/typecheck.ts";
import { checkUniformity } from "./uniformity/uniformity.ts";

export const wgslFrontEnd: FrontEnd<string> = {
  read: pipeline(parse, typecheck, checkUniformity),
  input: { description: "a string of WGSL", fits: (input) => typeof input === "string" },
  isStrict: true,
};

/** WGSL text to a checked Tree, specialized if `entryPoint` or `constants` is given. */
export const wgslToTree = pipeline(parse, typecheck, checkUniformity, selectEntryPoint, substituteOverrides);

/** WGSL as a language that is only read, for the calls that must not bring a back end into a bundle. */
export const readableWgsl = defineLanguage({ programs: wgslLanguage, frontEnd: wgslFrontEnd, options: WGSL_OPTIONS });

export const wgslRequest = requestsAmong([readableWgsl]);
