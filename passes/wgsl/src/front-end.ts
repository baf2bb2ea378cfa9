import { selectEntryPoint, substituteOverrides } from "@nanoshade/overrides";
import { isSource, pipeline, requireSource, type Source } from "@nanoshade/pipeline";
import { type BackEnd, defineLanguage, type FrontEnd, requestsAmong } from "@nanoshade/routes";
import { wgslLanguage } from "./grammar/languages.ts";
import { WGSL_OPTIONS, type WgslOptions } from "./options.ts";
import { parse } from "./parse/parse.ts";
import { typecheck } from "./typecheck/typecheck.ts";
import { checkUniformity } from "./uniformity/uniformity.ts";

export const wgslFrontEnd: FrontEnd<Source> = {
  read: pipeline(parse, typecheck, checkUniformity),
  input: { description: "a string of WGSL, or a list of WGSL files", fits: isSource, require: requireSource },
  isStrict: true,
};

/** WGSL text to a checked Tree, specialized if `entryPoint` or `constants` is given. */
export const wgslToTree = pipeline(parse, typecheck, checkUniformity, selectEntryPoint, substituteOverrides);

/** As `requestsAmong`, for the calls that take WGSL alone. They keep whatever they do not need out of a bundle. */
export function wgslRequests(backEnd?: BackEnd<string, WgslOptions, unknown>): ReturnType<typeof requestsAmong> {
  const request = requestsAmong([
    defineLanguage({ programs: wgslLanguage, frontEnd: wgslFrontEnd, backEnd, options: WGSL_OPTIONS }),
  ]);
  return (source, options, owner) => {
    const languages = request(source, options, owner);
    if (languages.from.frontEnd === wgslFrontEnd) return languages;
    throw new TypeError(`${owner} from nanoshade/wgsl reads only WGSL: for another language, import it from nanoshade`);
  };
}

export const requireWgslCall = wgslRequests();
