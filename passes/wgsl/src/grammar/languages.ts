import type { Language } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { printSyntax } from "./print-syntax.ts";

/** For the `from` and `to` of a pass over WGSL text. */
export const wgslLanguage: Language<string> = {
  name: "WGSL",
  facts: {},
  print: (text) => text,
  source: (text) => text,
};

/** For the `from` and `to` of a pass over what `parse` gives. */
export const syntaxLanguage: Language<Syntax.Module> = {
  name: "Syntax",
  facts: {},
  print: printSyntax,
  source: (module) => module.source,
};
