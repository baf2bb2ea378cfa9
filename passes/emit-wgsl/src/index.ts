import { definePass, printTree, SPIRV_FACTS, wgslLanguage } from "@nanoshade/ir";
import type { Ledger } from "@nanoshade/pipeline";

/** An entry point or an override that the host must call by another name. */
export interface Renaming {
  readonly kind: "entry-point" | "override";
  readonly from: string;
  readonly to: string;
}

export const renamings: Ledger<Renaming> = { name: "renamings" };

/**
 * Writes WGSL. Names are kept unless WGSL forbids them or they would hide something that is used.
 *
 * Before: `{ var i = 0; loop { if i < n {} else { break; } … continuing { i = i + 1; } } }`
 * After:  `for (var i = 0; i < n; i++) { … }`
 */
export const emitWgsl = definePass({
  name: "emit-wgsl",
  summary: "Writes WGSL text",
  to: wgslLanguage,
  requires: [...SPIRV_FACTS, "labelled-exit"],
  run(tree, context) {
    const { text, nameOf } = printTree(tree);
    for (const { symbol, name } of [
      ...tree.functions.filter((fn) => fn.entryPoint),
      ...tree.overrides.filter((each) => !each.derived),
    ]) {
      const kind = symbol.kind === "override" ? "override" : "entry-point";
      if (nameOf(symbol) !== name) context.record(renamings, { kind, from: name, to: nameOf(symbol) });
    }
    return text;
  },
});
