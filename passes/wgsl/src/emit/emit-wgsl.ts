import { definePass, type Tree } from "@nanoshade/ir";
import type { Context, Pass } from "@nanoshade/pipeline";
import { SourceIndex } from "@nanoshade/pipeline";
import { printedLines, recordRenamings, renameDeclarations } from "@nanoshade/text";
import { UNWRITABLE_AS_WGSL } from "../facts.ts";
import { wgslLanguage } from "../grammar/languages.ts";
import { WGSL_NAMES } from "../grammar/names.ts";
import type { MinifyOptions } from "../print/kept.ts";
import { printMinified } from "../print/minified.ts";
import type { Printed } from "../print/module.ts";
import { printTree } from "../print/tree.ts";

const renameForWgsl = renameDeclarations(WGSL_NAMES);

const UNRECORDED: Context = {
  options: {},
  target: "WGSL",
  sources: new SourceIndex(),
  report() {},
  record() {},
  run: (pass, input) => pass.transform(input, UNRECORDED),
};

export const writingWith =
  (print: (tree: Tree, options: MinifyOptions) => Printed) =>
  (tree: Tree, context: Context): string => {
    // Printing moves a name again if it hides one of WGSL's own that is used. The host is told only where it ends up.
    const { text, lines, nameOf } = print(renameForWgsl.transform(tree, UNRECORDED), context.options as MinifyOptions);
    recordRenamings(tree, nameOf, context);
    context.record(printedLines, lines);
    return text;
  };

const emitter = (name: string, summary: string, print: Parameters<typeof writingWith>[0]): Pass<Tree, string> =>
  definePass({
    name,
    summary,
    to: wgslLanguage,
    target: "WGSL",
    requires: UNWRITABLE_AS_WGSL,
    run: writingWith(print),
  });

/**
 * Writes WGSL. Names are kept unless WGSL forbids them or they would hide something that is used.
 *
 * Before: `{ var i = 0; loop { if i < n {} else { break; } … continuing { i = i + 1; } } }`
 * After:  `for (var i = 0; i < n; i++) { … }`
 */
export const emitWgsl = emitter("emit-wgsl", "Writes WGSL text", (tree) => printTree(tree));

/**
 * Writes WGSL to be shipped and not read. Entry points and overrides keep their names, and layouts do not change.
 *
 * Before: `fn brighten(color: vec4f) -> vec4f { return color * 2.0 + 0.5; }`
 * After:  `fn a(a:b)->b{return a*2+.5;}`
 */
export const emitMinifiedWgsl = emitter(
  "emit-minified-wgsl",
  "Writes WGSL with short names and literals, and no blanks",
  printMinified,
);
