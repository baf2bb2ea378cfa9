import type { Language } from "@nanoshade/pipeline";
import { FACTS } from "./facts/index.ts";
import { VALIDITY_FACTS } from "./facts/validity.ts";
import type { Graph } from "./graph/graph.ts";
import type { Tree } from "./module.ts";
import { printGraph } from "./print/graph.ts";
import { printSyntax } from "./print/syntax.ts";
import { printTree } from "./print/tree.ts";
import type * as Syntax from "./syntax.ts";
import { verifyGraph } from "./verify/graph.ts";
import { verifyTree } from "./verify/tree.ts";

const sourceOf = (module: { readonly source?: string }): string | undefined => module.source;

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
  source: sourceOf,
};

/** For the `from` and `to` of a pass over Tree. It is the default. */
export const treeLanguage: Language<Tree> = {
  name: "Tree",
  facts: { ...FACTS, ...VALIDITY_FACTS },
  print: (tree) => printTree(tree).text,
  verify: verifyTree,
  source: sourceOf,
};

/** For the `from` and `to` of a pass over Graph. */
export const graphLanguage: Language<Graph> = {
  name: "Graph",
  facts: FACTS,
  print: printGraph,
  verify: verifyGraph,
  source: sourceOf,
};
