import { graphToTree } from "@nanoshade/compiler";
import { graphLanguage } from "@nanoshade/ir";
import { pipeline } from "@nanoshade/pipeline";
import { buildGraph, checkPass, generatedGraphs, shapedRecipe } from "@nanoshade/testing";
import { parse, typecheck } from "@nanoshade/wgsl";
import { test } from "vitest";
import { expectValidWgsl, stripMarks, toGraph } from "../../../test/support/control-flow.ts";
import { structurize } from "./index.ts";

const also = (_, tree) => expectValidWgsl(tree);

test("keeps the behaviour of any graph", () => {
  checkPass(structurize, { programs: generatedGraphs(), runs: 100 });
});

test("with the passes around it, gives valid WGSL for any graph", () => {
  checkPass(graphToTree, { programs: generatedGraphs({ maxBlocks: 40 }), seed: 1000, runs: 60, also });
});

test.each([
  ["with their marks", graphToTree],
  ["without their marks", pipeline(stripMarks, graphToTree)],
])("keeps the behaviour and the uniformity of WGSL programs, %s", (_, passes) => {
  checkPass(passes, { prepare: [parse, typecheck, toGraph], runs: 30, also });
});

test("gives valid WGSL for graphs that nest more deeply than WGSL may", () => {
  const shapes = ["nested-ifs", "nested-switches", "nested-loops", "skips"];
  const generate = (seed) => ({
    program: buildGraph(shapedRecipe(shapes[seed % 4], 140 + (seed % 50), seed)),
    shrink: () => [],
  });
  checkPass(graphToTree, { programs: { language: graphLanguage, generate }, runs: 4, inputs: 1, also });
});
