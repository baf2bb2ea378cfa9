import { type Graph, graphLanguage } from "@nanoshade/ir";
import type { Language } from "@nanoshade/pipeline";
import { buildGraph } from "./build.ts";
import { type GraphOptions, type GraphRecipe, randomRecipe, simplerRecipes, validateGraphOptions } from "./recipe.ts";

export { buildGraph } from "./build.ts";
export { type GraphOptions, randomRecipe } from "./recipe.ts";
export { GRAPH_SHAPES, type GraphShape, shapedRecipe } from "./shapes.ts";
export { GRAPH_WORDS } from "./steps.ts";

interface GeneratedGraph {
  readonly program: Graph;
  shrink(): Iterable<GeneratedGraph>;
}

function generated(recipe: GraphRecipe, options: GraphOptions): GeneratedGraph {
  return {
    program: buildGraph(recipe, options),
    *shrink() {
      for (const simpler of simplerRecipes(recipe)) yield generated(simpler, options);
    },
  };
}

/** For `checkPass`: graphs with any jumps, phis, switches, unreachable blocks, endless loops, kills and many exits. */
export function generatedGraphs(options: GraphOptions = {}): {
  readonly language: Language<Graph>;
  generate(seed: number): GeneratedGraph;
} {
  validateGraphOptions(options);
  return { language: graphLanguage, generate: (seed) => generated(randomRecipe(seed, options), options) };
}
