import type { Fact } from "@nanoshade/pipeline";
import type { Graph, GraphFunction } from "../graph/graph.ts";
import type { Tree, TreeFunction } from "../module.ts";

export type Program = Tree | Graph;

/** The `Has` bits of everything in a function's body. */
export function featuresOf(fn: TreeFunction | GraphFunction): number {
  if ("body" in fn) return fn.body.has;
  let features = 0;
  for (let i = 0; i < fn.blocks.length; i++) features |= fn.blocks[i].has;
  return features;
}

export const fact = (
  description: string,
  removedBy: string | undefined,
  holds: (program: Program) => boolean,
): Fact<Program> => ({
  description,
  removedBy,
  holds,
});

export function inBodies(feature: number, description: string, removedBy: string): Fact<Program> {
  return fact(description, removedBy, ({ functions }) => {
    for (let i = 0; i < functions.length; i++) if (featuresOf(functions[i]) & feature) return true;
    return false;
  });
}
