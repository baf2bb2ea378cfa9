import { pipeline } from "nanoshade";
import { hoistLocals, linearize, promoteLocals } from "nanoshade/passes";
import { generatedGraphs } from "nanoshade/testing";
import { expect, test } from "vitest";
import { treeOf } from "../../../../test/support/listing.ts";
import type { GraphFunction } from "../graph/graph.ts";
import * as analysis from "./index.ts";

const graphOf = (source: string) => pipeline(hoistLocals, linearize, promoteLocals).run(treeOf(source)).output;

const RANDOM = Array.from({ length: 60 }, (_, seed) => generatedGraphs().generate(seed).program.functions).flat();

/** The blocks that can be reached from one without entering another: each analysis is held to its definition by this. */
function reach({ blocks }: GraphFunction, from: number, avoided = -1): Set<number> {
  const reached = new Set(from === avoided ? [] : [from]);
  for (const block of reached) for (const to of blocks[block].exit.targets) if (to !== avoided) reached.add(to);
  return reached;
}

test("a block dominates those that cannot be reached without it", () => {
  for (const fn of RANDOM) {
    const reached = [...reach(fn, 0)];
    const dominators = analysis.dominatorsOf(fn);
    for (const a of reached) {
      const without = reach(fn, 0, a);
      const dominated = reached.filter((b) => !without.has(b));
      expect(reached.filter((b) => dominators.dominates(a, b))).toEqual(dominated);
      const next = new Set(dominated.flatMap((b) => fn.blocks[b].exit.targets));
      const frontier = [...next].filter((b) => b === a || without.has(b));
      expect(new Set(analysis.dominanceFrontiersOf(fn)[a])).toEqual(new Set(frontier));
    }
  }
});

test("a block post-dominates those that cannot leave without it", () => {
  for (const fn of RANDOM) {
    const leaves = (from: number, avoided?: number) =>
      [...reach(fn, from, avoided)].some((block) => fn.blocks[block].exit.targets.length === 0);
    const leaving = [...fn.blocks.keys()].filter((block) => leaves(block));
    for (const a of leaving) {
      const found = leaving.filter((b) => analysis.postDominatorsOf(fn).dominates(a, b));
      expect(found).toEqual(leaving.filter((b) => !leaves(b, a)));
    }
  }
});

test("a value is live where a use can be reached without passing its definition", () => {
  let checked = 0;
  for (const fn of RANDOM) {
    const { atStart } = analysis.livenessOf(fn);
    for (const [symbol, { block: home }] of analysis.definitionsOf(fn)) {
      const uses = analysis.usesOf(fn).get(symbol) ?? [];
      for (const block of reach(fn, 0)) {
        const ahead = reach(fn, block, home);
        const isLive = uses.some((use) => ahead.has(use.block));
        expect(atStart[block].has(symbol)).toBe(isLive);
        checked += Number(isLive);
      }
    }
  }
  expect(checked).toBeGreaterThan(0);
});

test("the solver finds dominators as a forward problem", () => {
  for (const fn of RANDOM) {
    const { atEnd } = analysis.solveDataflow<number[] | undefined>(fn, {
      direction: "forward",
      boundary: [],
      initial: undefined,
      join: (a, b) => (a && b ? a.filter((block) => b.includes(block)) : (a ?? b)),
      equal: (a, b) => a?.length === b?.length,
      transfer: (state, block) => state && [...state, block],
    });
    for (const block of reach(fn, 0)) {
      const dominators = [...reach(fn, 0)].filter((each) => analysis.dominatorsOf(fn).dominates(each, block));
      expect(new Set(atEnd[block])).toEqual(new Set(dominators));
    }
  }
});

test("finds nested loops, and the constructs that marks declare", () => {
  const [fn] = graphOf("fn f(c: bool) { loop { loop { if c { break; } } continuing { break if c; } } }").functions;
  const { all, around } = analysis.loopsOf(fn);
  expect(all.map(({ header, latches, preheader, depth }) => [header, latches, preheader, depth])).toEqual([
    [1, [9], 0, 1],
    [3, [7], 2, 2],
  ]);
  // Block 5 holds the `break`: it is inside the inner construct, but not on its cycle.
  expect(around.map((loop) => loop?.depth ?? 0)).toEqual([0, 1, 1, 2, 2, 1, 2, 2, 1, 1, 0]);
  const { enclosing, isContinuing } = analysis.constructsOf(fn);
  expect(enclosing).toEqual([-1, -1, 1, 1, 3, 4, 3, 3, 1, 1, -1]);
  expect([...isContinuing.keys()].filter((block) => isContinuing[block])).toEqual([7, 9]);
  expect(analysis.loopsOf(fn)).toBe(analysis.loopsOf(fn));
});

test("finds callers and effects through calls", () => {
  const graph = graphOf(`
    var<private> n: f32;
    fn own(i: i32) -> f32 { var a: array<f32, 2>; a[i] = 1; return a[0]; }
    fn reads() -> f32 { return n + own(0) + own(1); }
    fn spins() { while n > 0 { discard; } }
    @fragment fn main() { n = dpdx(reads()); }`);
  const [own, reads, main] = ["own", "reads", "main"].flatMap((name) =>
    graph.functions.filter((fn) => fn.name === name),
  );
  const calls = analysis.callGraphOf(graph);
  expect(calls.callersOf(own)).toEqual([reads, reads]);
  expect([...calls.reachedFrom(calls.roots)]).toEqual([main, reads, own]);
  const { Reads, Writes, Discards, Collective, Loops } = analysis.Effect;
  expect(
    Object.fromEntries(graph.functions.map((fn) => [fn.name, analysis.effectsOf(graph).ofFunction(fn.symbol)])),
  ).toEqual({
    own: 0,
    reads: Reads,
    spins: Reads | Discards | Loops,
    main: Reads | Writes | Collective,
  });
});

test("a loop's blocks are those that lead to a latch without passing its header", () => {
  const loops = RANDOM.flatMap((fn) => analysis.loopsOf(fn).all.map((loop) => ({ fn, ...loop })));
  expect(loops.some(({ depth }) => depth > 1)).toBe(true);
  for (const { fn, header, latches, blocks } of loops) {
    const leadsBack = (block) => latches.some((latch) => reach(fn, block, header).has(latch));
    expect(new Set(blocks)).toEqual(new Set([header, ...[...reach(fn, 0)].filter(leadsBack)]));
  }
});

test("an analysis says what it needs, if it is given something else", () => {
  const [tree, graph] = [treeOf("fn f() {}"), graphOf("fn f() {}")];
  const names = "controlFlow dominators postDominators dominanceFrontiers loops constructs definitions uses liveness";
  const byName = new Map(Object.entries(analysis));
  for (const name of names.split(" ")) {
    for (const wrong of [graph, tree.functions[0], undefined])
      expect(() => byName.get(`${name}Of`)(wrong)).toThrow("needs one function of a Graph");
  }
  expect(() => analysis.effectsOf(tree)).toThrow("needs a whole Graph");
  expect(() => analysis.callGraphOf(graph.functions[0])).toThrow("needs a whole Tree or Graph");
});
