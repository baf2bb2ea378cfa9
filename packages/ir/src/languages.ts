import type { Language, Source } from "@nanoshade/pipeline";
import { EXTENSIONS } from "./facts/extensions.ts";
import { IR_FAMILY } from "./facts/fact.ts";
import { FACTS } from "./facts/index.ts";
import { VALIDITY_FACTS } from "./facts/validity.ts";
import type { Graph } from "./graph/graph.ts";
import type { Tree } from "./module.ts";
import { outline } from "./outline.ts";
import { verifyGraph } from "./verify/graph.ts";
import { verifyTree } from "./verify/tree.ts";

const sourceOf = (module: { readonly source?: Source }): Source | undefined => module.source;

/** For the `from` and `to` of a pass over Tree. It is the default. */
export const treeLanguage: Language<Tree> = {
  name: "Tree",
  family: IR_FAMILY,
  facts: { ...FACTS, ...VALIDITY_FACTS, ...EXTENSIONS },
  print: outline,
  verify: verifyTree,
  source: sourceOf,
};

/** For the `from` and `to` of a pass over Graph. */
export const graphLanguage: Language<Graph> = {
  name: "Graph",
  family: IR_FAMILY,
  facts: { ...FACTS, ...EXTENSIONS },
  print: outline,
  verify: verifyGraph,
  source: sourceOf,
};
