import { type AnyLanguage, optionCheckFor, requestsAmong } from "@nanoshade/routes";
import { spirv } from "@nanoshade/spirv";
import { wgsl } from "@nanoshade/wgsl";

/** The languages that need no import: `compile` knows them by id, and tells from a shader which it is in. */
export const LANGUAGES: readonly AnyLanguage[] = [wgsl, spirv];

export const request = requestsAmong(LANGUAGES);

/** Throws a `TypeError` at an option that `owner` does not have, or whose value does not suit it. */
export const requireOptions = optionCheckFor(LANGUAGES);
