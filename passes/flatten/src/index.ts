export type { Flat, FlatFunction, FlatItem } from "./flat.ts";
export { flatLanguage } from "./language.ts";
export { flatten, unflatten } from "./passes.ts";
