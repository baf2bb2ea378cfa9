import { GRAPH_SHAPES, type GraphOptions, type GraphShape } from "nanoshade/testing";
import { type GraphCase, graphOnDawn, graphOnLavapipe, graphToValidWgsl, keepsBehaviour } from "../routes/graphs.ts";
import { type Suite, suitesOf } from "../suite.ts";

/** Three in ten are irreducible, and one in ten may be three times the usual size. */
function generated(count: number, options: GraphOptions = {}): () => GraphCase[] {
  return () =>
    Array.from({ length: count }, (_, seed) => {
      const irreducible = seed % 10 < 3;
      const maxBlocks = seed % 100 < 10 ? 72 : 24;
      return { ...options, id: `${irreducible ? "irreducible" : "reducible"}:${seed}`, seed, irreducible, maxBlocks };
    });
}

/** The sizes lie on both sides of those at which nesting has to be flattened. */
const shaped = (): GraphCase[] =>
  (Object.keys(GRAPH_SHAPES) as GraphShape[]).flatMap((shape) =>
    [40, 60, 62, 64, 110, 120, 124, 128, 250, 1000].map((maxBlocks) => ({
      id: `${shape}:${maxBlocks}`,
      seed: maxBlocks,
      shape,
      maxBlocks,
      portable: true,
    })),
  );

export const CONTROL_FLOW: readonly Suite[] = [
  ...suitesOf("graphs", generated(100_000), { "run-tree": keepsBehaviour }),
  ...suitesOf("graphs", generated(1000, { portable: true }), { dawn: graphOnDawn, lavapipe: graphOnLavapipe }),
  ...suitesOf("graph-shapes", shaped, { "run-tree": keepsBehaviour, wgsl: graphToValidWgsl }),
];
