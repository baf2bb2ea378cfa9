import {
  arrayOf,
  type BasicBlock,
  basicBlock,
  bool,
  type Exit,
  type Expression,
  type Graph,
  type GraphFunction,
  make,
  pointerTo,
  Sym,
  type Type,
  u32,
  voidType,
} from "@nanoshade/ir";
import { Random, seedFor, times } from "../random.ts";
import { type BlockRecipe, type GraphOptions, type GraphRecipe, validateGraphOptions } from "./recipe.ts";
import { type Skeleton, skeletonOf } from "./skeleton.ts";
import { GRAPH_WORDS, Steps, type Surroundings } from "./steps.ts";

/** Ends a block in such a way that no endless loop and no `unreachable` is ever entered. */
function exitOf(steps: Steps, block: BlockRecipe, { distances }: Skeleton, result: Type): Exit {
  const { exit: kind, targets, seed } = block;
  let value: Expression | undefined;
  let selectors: number[] | undefined;
  if (kind === "return" && result !== voidType) value = steps.number();
  if (kind === "branch" || kind === "switch") {
    const nearest = targets.reduce((best, to, i) => (distances[to] < distances[targets[best]] ? i : best), 0);
    const safe = [...targets.keys()].filter((i) => i === nearest || distances[targets[i]] < Infinity);
    value = steps.choice(safe, nearest);
    if (kind === "switch") selectors = times(targets.length - 1, (i) => i + 1);
    else value = steps.op("==", value, 0);
    if (seed % 3 === 0) value = steps.define(value);
  }
  return { kind, value, targets, selectors };
}

function buildBlocks(skeleton: Skeleton, around: Surroundings, result: Type): BasicBlock[] {
  const { blocks, predecessors, dominators } = skeleton;
  const built: { readonly steps: Steps; readonly phis: Sym[]; readonly exit: Exit }[] = [];
  blocks.forEach((block, at) => {
    const random = new Random(block.seed);
    const steps = new Steps(random, around, at > 0 ? built[dominators[at]]?.steps.available : undefined);
    const phis = times(predecessors[at].length > 0 ? block.phis : 0, () =>
      steps.symbol(random.chance(0.25) ? bool : u32),
    );
    for (const phi of phis) steps.offer(make.use(phi));
    // Every cycle has a backward jump, so every cycle counts towards the end.
    if (predecessors[at].some((from) => from >= at) || random.chance(0.5)) {
      steps.record(steps.op("+", steps.atom(u32), seedFor(block.seed, 0) % 1000));
    }
    for (let i = 0; i < block.steps; i++) steps.step();
    built.push({ steps, phis, exit: exitOf(steps, block, skeleton, result) });
  });
  return built.map(({ steps, phis, exit }, at) =>
    basicBlock({
      phis: phis.map((symbol) => ({
        symbol,
        incoming: predecessors[at].map((from) => ({ from, value: built[from].steps.atom(symbol.type) })),
      })),
      instructions: steps.instructions,
      merge: blocks[at].merge,
      continuing: blocks[at].continuing,
      exit,
    }),
  );
}

function straightLine(
  symbol: Sym,
  around: Surroundings,
  write: (steps: Steps) => Expression | undefined,
): GraphFunction {
  const steps = new Steps(new Random(0), around, undefined);
  const exit: Exit = { kind: "return", value: write(steps), targets: [], selectors: undefined };
  const block = basicBlock({
    phis: [],
    instructions: steps.instructions,
    merge: undefined,
    continuing: undefined,
    exit,
  });
  return { symbol, name: symbol.name, parameters: [], locals: [], blocks: [block] };
}

/**
 * Makes a program that always ends. Its entry point `main` has one buffer of `GRAPH_WORDS` words, at group 0 and
 * binding 0. Branches depend on what is in it, and the path taken and the values on the way are hashed into it.
 */
export function buildGraph(recipe: GraphRecipe, options: GraphOptions = {}): Graph {
  validateGraphOptions(options);
  const { portable = false } = options;
  const data = new Sym("global", "data", pointerTo(arrayOf(u32, GRAPH_WORDS), "storage", "read_write"));
  const notes = new Sym("global", "notes", pointerTo(u32, "private"));
  const noted = new Sym("parameter", "value", u32);
  const walk = new Sym("function", "walk", recipe.returnsValue ? u32 : voidType);
  const around: Surroundings = {
    data: make.use(data),
    notes: make.use(notes),
    note: new Sym("function", "note", u32),
    locals: [],
    portable,
  };
  const note = straightLine(around.note, around, (steps) => {
    steps.record(make.use(noted));
    return steps.load(steps.word(steps.u32(0)));
  });
  const main = straightLine(new Sym("function", "main", voidType), around, (steps) => {
    if (recipe.returnsValue) steps.store(steps.word(steps.u32(1)), steps.call(walk, []));
    else steps.evaluate(steps.call(walk, []));
    return undefined;
  });
  const blocks = buildBlocks(skeletonOf(recipe), around, walk.type);
  const kills = blocks.some(({ exit }) => exit.kind === "kill");
  return {
    language: "graph",
    filters: [],
    structs: [],
    constants: [],
    overrides: [],
    globals: [
      { symbol: data, name: data.name, group: 0, binding: 0 },
      { symbol: notes, name: notes.name },
    ],
    functions: [
      { ...note, parameters: [{ symbol: noted }] },
      { symbol: walk, name: walk.name, parameters: [], locals: around.locals, blocks },
      {
        ...main,
        entryPoint: kills ? { stage: "fragment" } : { stage: "compute", workgroupSize: [make.constant(u32, 1)] },
      },
    ],
  };
}
