import { definePass, treeLanguage } from "@nanoshade/ir";
import type { Flat } from "./flat.ts";
import { flattenFunction } from "./flattener.ts";
import { flatLanguage } from "./language.ts";
import { nestItems } from "./nest.ts";

/**
 * Some targets, such as assembly languages, have markers for control flow and only one jump. A `switch`, a labelled
 * block or a body with `continue` becomes a loop that runs once, and a jump out of several loops sets a flag.
 *
 * Before: `while i < n { if f(i) { g(); } i++; }`
 * After:  `loop / break if !(i < n) / if f(i) / block: g() / end-if / block: i++ / repeat / return`
 */
export const flatten = definePass({
  name: "flatten",
  summary: "Turns nested statements into one list with markers",
  to: flatLanguage,
  requires: ["short-circuit", "local-declaration", "extended-structure"],
  run: (tree): Flat => ({ ...tree, language: "flat", functions: tree.functions.map(flattenFunction) }),
});

/** Gives Flat its meaning, so that it can be interpreted, and a pass over it checked like any other. */
export const unflatten = definePass({
  name: "unflatten",
  summary: "Turns a list with markers back into nested statements",
  from: flatLanguage,
  to: treeLanguage,
  introduces: ["unproven-uniformity"],
  run: nestItems,
});
