import { findLoops, isReducible } from "@nanoshade/ir";
import { pipeline } from "@nanoshade/pipeline";
import { buildGraph, shapedRecipe } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { graphOfJumps, lastFunction } from "../../../test/support/control-flow.ts";
import { makeReducible, structurize } from "./index.ts";

const TWO_ENTRIES = [[1, 2], [2], [1, 3], []];

test("gives a loop with two entries one header", () => {
  expect(lastFunction(makeReducible, graphOfJumps(TWO_ENTRIES))).toMatchInlineSnapshot(`
    "
    fn f() {
      var entry: u32;
    block0:
      jump block1
    block1:
      at(0u)
      branch pick(0u) > 0u -> block2, block3
    block2:
      entry = 0u
      jump block4
    block3:
      entry = 1u
      jump block4
    block4:
      branch entry == 0u -> block5, block7
    block5:
      at(1u)
      jump block6
    block6:
      entry = 1u
      jump block4
    block7:
      at(2u)
      branch pick(2u) > 0u -> block8, block9
    block8:
      entry = 0u
      jump block4
    block9:
      at(3u)
      return
    }
    "
  `);
});

test("leaves a reducible graph alone", () => {
  const graph = graphOfJumps([[1], [2, 4], [2, 3], [1], []]);
  expect(pipeline(makeReducible).run(graph).output).toBe(graph);
});

test("structurize says that it is needed", () => {
  expect(() => pipeline(structurize).run(graphOfJumps(TWO_ENTRIES))).toThrow("add 'make-reducible' before it");
});

test("adds at most a block for each edge and one for each loop, however tangled the graph", () => {
  const graph = buildGraph(shapedRecipe("spaghetti", 500));
  const blocksOf = ({ functions }) => functions[1].blocks;
  const after = blocksOf(pipeline(makeReducible).run(graph).output);
  expect(isReducible(blocksOf(graph))).toBe(false);
  // Each of the 1,000 edges may get one block for its phis, and one for its entry's number.
  expect(after.length).toBeLessThan(500 + 2 * 1000 + findLoops(after).isHeader.filter(Boolean).length);
});

test("a header dispatches to more entries than one switch can hold", () => {
  const count = 17_000;
  const fan = Array.from({ length: count }, (_, i) => [i + 1, count + 1 + i]);
  const ring = Array.from({ length: count }, (_, i) => [count + 1 + ((i + 1) % count), count]);
  const { blocks } = pipeline(makeReducible).run(graphOfJumps([...fan, [], ...ring])).output.functions[2];
  const switches = blocks.filter(({ exit }) => exit.kind === "switch").map(({ exit }) => exit.selectors.length);
  expect(switches).toEqual([617, 16_382]);
  expect(isReducible(blocks)).toBe(true);
});
