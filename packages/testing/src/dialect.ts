/** WGSL, or WGSL with the constructs that a check is about. */
import { passes } from "@nanoshade/compiler";
import type { AddedConstruct } from "@nanoshade/extend";
import type { Language } from "@nanoshade/pipeline";
import { type ExtendedWgsl, extend, wgsl, wgslLanguage } from "@nanoshade/wgsl";

export interface Dialect extends Pick<ExtendedWgsl, "constructs" | "parse" | "typecheck" | "write"> {
  readonly language: Language<string>;
}

export const PLAIN_WGSL: Dialect = {
  language: wgslLanguage,
  constructs: [],
  parse: passes.parse,
  typecheck: passes.typecheck,
  write: passes.emitWgsl,
};

const dialects = new WeakMap<readonly AddedConstruct[], Dialect>();

export function dialectOf({ constructs = [] }: { readonly constructs?: readonly AddedConstruct[] }): Dialect {
  if (!Array.isArray(constructs)) throw new TypeError("'constructs' must be a list");
  if (constructs.length === 0) return PLAIN_WGSL;
  let dialect = dialects.get(constructs);
  if (!dialect) {
    const language = extend(wgsl, { constructs });
    dialect = { ...language, language };
    dialects.set(constructs, dialect);
  }
  return dialect;
}
