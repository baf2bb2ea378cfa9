import type { Language } from "@nanoshade/pipeline";
import { printSource, type Source } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { printSyntax } from "./print-syntax.ts";

/** WGSL as `parse` takes it: one text, or a list of files. */
export const wgslSourceLanguage: Language<Source> = {
  name: "WGSL",
  facts: {},
  print: printSource,
  source: (source) => source,
};

/** For the `from` and `to` of a pass over WGSL text. */
export const wgslLanguage: Language<string> = wgslSourceLanguage;

/** For the `from` and `to` of a pass over what `parse` gives. */
export const syntaxLanguage: Language<Syntax.Module> = {
  name: "Syntax",
  facts: {},
  print: printSyntax,
  source: (module) => module.source,
};
