import { reflect } from "nanoshade";
import { solveDataflow } from "nanoshade/ir";
import { buildGraph, generatedGraphs, generateWgsl, shapedRecipe, wgslPrograms } from "nanoshade/testing";
import { expect, test } from "vitest";
import { randomRecipe } from "./graphs/recipe.ts";

test.each([
  ["generateWgsl", () => generateWgsl(0, { weight: {} }), "did you mean 'weights'?"],
  ["wgslPrograms", () => wgslPrograms({ portible: true }), "did you mean 'portable'?"],
  ["generatedGraphs", () => generatedGraphs({ irreducable: true }), "did you mean 'irreducible'?"],
  ["buildGraph", () => buildGraph(randomRecipe(0), { portible: true }), "did you mean 'portable'?"],
  ["shapedRecipe", () => shapedRecipe("lader", 4), 'but is "lader"'],
  [
    "solveDataflow",
    () => solveDataflow(buildGraph(randomRecipe(0)).functions[0], { direction: "forwards" }),
    'but is "forwards"',
  ],
  ["reflect", () => reflect("", { entrypoint: "main" }), "did you mean 'entryPoint'?"],
])("%s refuses a misspelling", (_, call, message) => {
  expect(call).toThrow(message);
});
