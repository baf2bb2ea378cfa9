import { type Declaration, definePass, type Tree, UNPRINTABLE_FACTS } from "@nanoshade/ir";
import type { Ledger, Pass } from "@nanoshade/pipeline";
import { wgslLanguage } from "../grammar/languages.ts";
import { printMinified } from "../print/minified.ts";
import type { Printed } from "../print/module.ts";
import { printTree } from "../print/tree.ts";

/** An entry point or an override that the host must call by another name. */
export interface Renaming {
  readonly kind: "entry-point" | "override";
  readonly from: string;
  readonly to: string;
}

/** Where the passes that write WGSL record each `Renaming`. */
export const renamings: Ledger<Renaming> = { name: "renamings" };

function emitter(name: string, summary: string, print: (tree: Tree) => Printed): Pass<Tree, string> {
  return definePass({
    name,
    summary,
    to: wgslLanguage,
    requires: UNPRINTABLE_FACTS,
    run(tree, context) {
      const { text, nameOf } = print(tree);
      const note = (kind: Renaming["kind"], { symbol, name: from }: Declaration): void => {
        if (nameOf(symbol) !== from) context.record(renamings, { kind, from, to: nameOf(symbol) });
      };
      for (const fn of tree.functions) if (fn.entryPoint) note("entry-point", fn);
      for (const override of tree.overrides) if (!override.derived) note("override", override);
      return text;
    },
  });
}

/**
 * Writes WGSL. Names are kept unless WGSL forbids them or they would hide something that is used.
 *
 * Before: `{ var i = 0; loop { if i < n {} else { break; } … continuing { i = i + 1; } } }`
 * After:  `for (var i = 0; i < n; i++) { … }`
 */
export const emitWgsl = emitter("emit-wgsl", "Writes WGSL text", printTree);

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
