import { type Exit, isReducible } from "@nanoshade/ir";
import { type KeysOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { Random, times } from "../random.ts";
import { bareBlock, skeletonOf } from "./skeleton.ts";

/** Any recipe makes a valid program: targets wrap round, and `seed` chooses all that the recipe does not say. */
export interface BlockRecipe {
  readonly exit: Exit["kind"];
  readonly targets: readonly number[];
  readonly phis: number;
  readonly steps: number;
  readonly seed: number;
  /** Marks that need not make sense. */
  readonly merge?: number;
  readonly continuing?: number;
}

export interface GraphRecipe {
  /** The first is the entry. */
  readonly blocks: readonly BlockRecipe[];
  readonly returnsValue: boolean;
}

/** What the generated graphs are like. */
export interface GraphOptions {
  /** 24 by default. */
  readonly maxBlocks?: number;
  /** Only what `emit-spirv` takes and a compute pipeline can run: no kill, stray mark, pointer `let` or guard. */
  readonly portable?: boolean;
  /** Only graphs that have a loop with several entries, or only those that have none. */
  readonly irreducible?: boolean;
}

const GRAPH_OPTIONS: KeysOf<GraphOptions> = { maxBlocks: true, portable: true, irreducible: true };

export function validateGraphOptions(options: GraphOptions): void {
  requireKnownKeys(options, GRAPH_OPTIONS, "the generator of graphs");
  requireBooleans({ portable: options.portable, irreducible: options.irreducible });
}

const EXITS = ["jump", "branch", "switch", "return", "kill", "unreachable"] as const;

/** A block with random contents, whose exit follows from its number of targets. */
export function blockTo(random: Random, targets: readonly number[]): BlockRecipe {
  const exit = targets.length === 0 ? "return" : EXITS[Math.min(targets.length, 3) - 1];
  return {
    exit,
    targets,
    phis: random.weighted([4, 2, 2, 1]),
    steps: random.weighted([3, 2, 2, 1, 1, 1]),
    seed: random.word(),
  };
}

function anyRecipe(random: Random, { maxBlocks = 24, portable = false }: GraphOptions): GraphRecipe {
  const count = Math.max(random.between(2, maxBlocks), random.between(2, maxBlocks));
  const backwards = random.pick([0, 0.1, 0.2, 0.3, 0.3, 0.4]);
  const reach = random.pick([2, 3, 4, 6, count]);
  const kills = !portable && random.chance(0.25) ? 1 : 0;
  const marks = !portable && random.chance(0.25) ? 0.4 : 0;
  const blocks = times(count, (at): BlockRecipe => {
    const target = (): number =>
      random.chance(backwards)
        ? Math.max(at - random.below(reach + 1), 1)
        : Math.min(at + random.between(1, reach), count - 1);
    const exit =
      at === count - 1 ? "return" : EXITS[random.weighted([3, 14, 3, at ? 0.7 : 0, at ? kills : 0, at ? 0.2 : 0])];
    const width = exit === "switch" ? random.between(1, 6) : exit === "branch" ? 2 : exit === "jump" ? 1 : 0;
    const block = { ...blockTo(random, times(width, target)), exit };
    return random.chance(marks) ? { ...block, merge: target(), continuing: random.pick([undefined, target()]) } : block;
  });
  return { blocks, returnsValue: random.chance(0.5) };
}

export function randomRecipe(seed: number, options: GraphOptions = {}): GraphRecipe {
  const { maxBlocks = 24, irreducible } = options;
  const fewest = irreducible ? 6 : 2;
  if (!(maxBlocks >= fewest)) throw new RangeError(`'maxBlocks' must be at least ${fewest}, but is ${maxBlocks}`);
  const random = new Random(seed);
  for (;;) {
    const recipe = anyRecipe(random, options);
    if (irreducible === undefined || irreducible !== isReducible(skeletonOf(recipe).blocks.map(bareBlock)))
      return recipe;
  }
}

function withoutBlock({ blocks, returnsValue }: GraphRecipe, gone: number): GraphRecipe {
  const shifted = (block: number): number => (block > gone ? block - 1 : block);
  const heir = shifted(blocks[gone].targets[0] ?? gone);
  const moved = (block: number): number => (block === gone ? heir : shifted(block));
  const rest = blocks.toSpliced(gone, 1).map(({ targets, merge, continuing, ...block }) => ({
    ...block,
    targets: targets.map(moved),
    merge: merge && moved(merge),
    continuing: continuing && moved(continuing),
  }));
  return { blocks: rest, returnsValue };
}

/** Recipes that are one step simpler, the boldest first. */
export function* simplerRecipes(recipe: GraphRecipe): Generator<GraphRecipe> {
  const { blocks } = recipe;
  for (let at = blocks.length - 1; at > 0; at--) yield withoutBlock(recipe, at);
  for (const [at, block] of blocks.entries()) {
    const { targets, phis, steps, merge } = block;
    const changes: Partial<BlockRecipe>[] =
      targets.length > 1 ? targets.map((to) => ({ exit: "jump", targets: [to] })) : [];
    if (steps > 0) changes.push({ steps: steps - 1 });
    if (phis > 0) changes.push({ phis: phis - 1 });
    if (merge !== undefined) changes.push({ merge: undefined, continuing: undefined });
    for (const change of changes) yield { ...recipe, blocks: blocks.with(at, { ...block, ...change }) };
  }
}
