import { requireKnownValue } from "@nanoshade/pipeline";
import { Random, times } from "../random.ts";
import { blockTo, type GraphRecipe } from "./recipe.ts";

/** The targets of block `at`, of the blocks from 0 to `last`. */
type Shape = (at: number, last: number, random: Random) => number[];

/** Graphs of any size, each of which strains a structurizer in its own way. */
export const GRAPH_SHAPES = {
  /** `if … else …`, one after another. */
  diamonds: (at) => [[at + 1, at + 2], [at + 2], [at + 1]][at % 3],
  /** Loops with a `break` and a `continue`, one after another. */
  loops: (at) => [[at + 1], [at + 1, at + 4], [at + 1, at + 2], [at + 1, at + 2], [at - 3]][at % 5],
  /** `if … goto end`, over and over. */
  "early-exits": (at, last) => [last, at + 1],
  /** One switch, each of whose cases falls into the next. */
  "fall-through": (at, last) => (at === 0 ? times(Math.min(last, 16_000), (i) => i + 1) : [at + 1]),
  /** Every block may skip the next, so that no two jumps nest. */
  skips: (at) => [at + 1, at + 2],
  /** Each `if` is inside the one before. */
  "nested-ifs": (at, last) => (at < last / 2 ? [at + 1, last - at] : [at + 1]),
  /** Each switch is inside a case of the one before. */
  "nested-switches": (at, last) => (at < last / 2 ? [last - at, at + 1, last - at] : [at + 1]),
  /** Each loop is inside the one before. */
  "nested-loops": (at, last) => (at <= last / 2 ? [at + 1] : [at + 1, last - at]),
  /** Loops with two entries, one after another. */
  "two-entries": (at) => [[at + 1, at + 2], [at + 1], [at - 1, at + 1]][at % 3],
  /** Short jumps both ways, at random. */
  tangle: (at, _, random) => [at + 1, at + random.between(-6, 8)],
  /** Jumps to anywhere. */
  spaghetti: (at, last, random) => [at + 1, random.between(1, last)],
} satisfies Record<string, Shape>;

/** The name of one of the `GRAPH_SHAPES`. */
export type GraphShape = keyof typeof GRAPH_SHAPES;

/** The recipe, for `buildGraph`, of a graph of the given shape and size. */
export function shapedRecipe(shape: GraphShape, count: number, seed = 0): GraphRecipe {
  requireKnownValue(shape, Object.keys(GRAPH_SHAPES), "shape");
  const random = new Random(seed);
  const last = count - 1;
  const blocks = times(count, (at) => {
    const targets = at === last ? [] : GRAPH_SHAPES[shape](at, last, random);
    return blockTo(
      random,
      targets.map((target) => Math.max(1, Math.min(target, last))),
    );
  });
  return { blocks, returnsValue: true };
}
