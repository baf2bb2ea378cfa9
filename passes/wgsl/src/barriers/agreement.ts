import { type Node, SpreadSearch, type Tree } from "@nanoshade/ir";

/**
 * The decisions that a whole workgroup comes to and takes alike, but that WGSL cannot see it does. WGSL takes a structure
 * or a vector to vary if any part does, and knows nothing of how an invocation's ids are made.
 */
export function hiddenAgreements(tree: Tree): Set<Node> {
  const roots = tree.functions.filter(({ entryPoint }) => entryPoint?.stage === "compute");
  const [coarse, fine] = [false, true].map(
    (seesParts) => new SpreadSearch(tree, { scope: "workgroup", seesParts, isTrusting: true }),
  );
  if (!coarse.settle(roots) || !fine.settle(roots)) return new Set();
  return new Set([...coarse.split].filter((decision) => !fine.split.has(decision)));
}
