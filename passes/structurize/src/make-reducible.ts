import {
  type BasicBlock,
  Builder,
  definePass,
  type GraphFunction,
  graphLanguage,
  type Instruction,
  isReducible,
  type Let,
  LIMITS,
  make,
  mapFunctions,
  type Node,
  pointerTo,
  reorderBlocks,
  reversePostorder,
  type Store,
  Sym,
  substitute,
  u32,
  walk,
} from "@nanoshade/ir";
import { jumpTo, plainBlock, withContents, withTargets } from "./blocks.ts";
import { findDispatches } from "./cycles.ts";
import { Demoter } from "./demote.ts";
import { withoutPhis } from "./eliminate-phis.ts";

/** Each level of loops takes a search of the graph, so those further in share one header. */
const MAX_SEARCHED_DEPTH = 12;

/** Keeps in a variable each value that is used outside its own block. */
function withoutSharedValues(fn: GraphFunction): GraphFunction {
  const definitions = new Map<Sym, { readonly definition: Let; readonly block: BasicBlock }>();
  const shared: Let[] = [];
  for (const block of fn.blocks) {
    const visit = (node: Node): void => {
      if (node.kind === "let") definitions.set(node.op, { definition: node, block });
      const known = node.kind === "value" && definitions.get(node.op);
      if (known && known.block !== block) shared.push(known.definition);
    };
    for (const instruction of block.instructions) walk(instruction, visit);
    if (block.exit.value) walk(block.exit.value, visit);
  }
  const demoter = new Demoter(shared, (symbol) => definitions.get(symbol)?.definition);
  const blocks = fn.blocks.map((block) => {
    const instructions = block.instructions.flatMap((instruction): Instruction[] =>
      instruction.kind === "let" ? demoter.replace(instruction) : [substitute(instruction, demoter.replacements)],
    );
    const { value } = block.exit;
    return withContents(block, instructions, {
      ...block.exit,
      value: value && substitute(value, demoter.replacements),
    });
  });
  return { ...fn, blocks, locals: [...fn.locals, ...demoter.variables] };
}

/** Adds the block that goes to the entry whose number is in `selector`: several, if one switch cannot list them all. */
function addHeader(blocks: BasicBlock[], selector: Sym, entries: readonly number[]): number {
  const value = make.load(make.use(selector));
  if (entries.length === 2) {
    // Unlike a switch, an `if` lets a `break` through to the loop.
    const isFirst = new Builder().op("==", value, 0);
    return blocks.push(plainBlock([], { kind: "branch", value: isFirst, targets: entries, selectors: undefined })) - 1;
  }
  let otherwise = entries[entries.length - 1];
  for (let first = 0; first < entries.length - 1; first += LIMITS.selectors - 1) {
    const cases = entries.slice(first, Math.min(first + LIMITS.selectors - 1, entries.length - 1));
    const selectors = cases.map((_, i) => first + i);
    otherwise = blocks.push(plainBlock([], { kind: "switch", value, targets: [otherwise, ...cases], selectors })) - 1;
  }
  return otherwise;
}

/** Gives every loop one entry, and lets none nest deeper than `maxDepth`. */
export function withSimpleLoops(original: GraphFunction, maxDepth: number): GraphFunction {
  let fn = withoutPhis(original);
  const { groups, joinsLoops } = findDispatches(fn.blocks, maxDepth);
  if (joinsLoops) fn = withoutSharedValues(fn);
  const blocks = [...fn.blocks];
  const locals = [...fn.locals];
  /** For each entry, the block that an edge to it becomes. */
  const detours = new Map<number, BasicBlock>();
  for (const entries of groups) {
    const selector = new Sym("var", "entry", pointerTo(u32, "function"));
    locals.push(selector);
    const toHeader = jumpTo(addHeader(blocks, selector, entries));
    for (const [i, entry] of entries.entries()) {
      detours.set(entry, plainBlock([make.store(make.use(selector), make.constant(u32, i)) as Store], toHeader));
    }
  }
  fn.blocks.forEach((block, position) => {
    // A detour that two blocks shared could be a second way into the loop.
    const own = new Map<number, number>();
    for (const target of block.exit.targets) {
      const detour = detours.get(target);
      if (detour && !own.has(target)) own.set(target, blocks.push(detour) - 1);
    }
    if (own.size === 0) return;
    const targets = block.exit.targets.map((target) => own.get(target) ?? target);
    blocks[position] = withContents(block, block.instructions, withTargets(block.exit, targets));
  });
  return { ...fn, locals, blocks: reorderBlocks(blocks, reversePostorder(blocks)) };
}

/**
 * A structured loop has one way in. A cycle that has several gets a new header, and every jump to one of its entries
 * sets a variable and goes there instead. No block is copied, so the function grows only by its number of edges.
 *
 * Before: `block0: branch c -> a, b / a: … jump b / b: … branch d -> a, end`
 * After:  `block0: … entry = 0 or 1 / header: branch entry == 0 -> a, b / a: … entry = 1 / jump header / b: …`
 */
export const makeReducible = definePass({
  name: "make-reducible",
  summary: "Gives each loop with several entries one header that dispatches to them",
  from: graphLanguage,
  removes: ["irreducible-loop"],
  run: (graph) => mapFunctions(graph, (fn) => (isReducible(fn.blocks) ? fn : withSimpleLoops(fn, MAX_SEARCHED_DEPTH))),
});
