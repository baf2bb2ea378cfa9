import { type Language, printSource, type Source } from "@nanoshade/pipeline";
import { printSyntax } from "./print-syntax.ts";
import type * as Syntax from "./syntax.ts";

/** GLSL as `parse-glsl` takes it: one text, or a list of files that are read one after another. */
export const glslSourceLanguage: Language<Source> = {
  name: "GLSL",
  facts: {},
  print: printSource,
  source: (source) => source,
};

/** For the `from` and `to` of a pass over GLSL text. */
export const glslLanguage: Language<string> = glslSourceLanguage;

/** For the `from` and `to` of a pass over what `parse-glsl` gives. */
export const glslSyntaxLanguage: Language<Syntax.Module> = {
  name: "GLSL syntax",
  facts: {},
  print: printSyntax,
  source: (module) => module.source,
};

export const STAGE_EXTENSIONS = { vertex: ".vert", fragment: ".frag", compute: ".comp" } as const;
