import { graphToTree, wgslToTree } from "@nanoshade/compiler";
import { type Program, prepare } from "@nanoshade/interpreter";
import {
  buildGraph,
  GRAPH_WORDS,
  type GraphOptions,
  type GraphShape,
  randomRecipe,
  shapedRecipe,
} from "@nanoshade/testing";
import { type Graph, graphLanguage, printTree, treeLanguage } from "nanoshade/ir";
import type { ExecutionCase } from "../../support/corpus.ts";
import { unstructuredSpirv } from "../../support/graphs.ts";
import { type Case, Failure, type Route } from "../suite.ts";
import { expectResults } from "./execute.ts";
import { compileToValidSpirv, compileToValidWgsl, toWgsl } from "./translate.ts";

export interface GraphCase extends Case, GraphOptions {
  readonly seed: number;
  /** With it, the graph has this shape and exactly `maxBlocks` blocks. */
  readonly shape?: GraphShape;
}

const SLOT = { group: 0, binding: 0 };

function graphOf(input: GraphCase): Graph {
  const { seed, shape, maxBlocks = 0, portable } = input;
  return buildGraph(shape ? shapedRecipe(shape, maxBlocks, seed) : randomRecipe(seed, input), { portable });
}

function wordsFor(seed: number): Uint8Array {
  return new Uint8Array(Uint32Array.from({ length: GRAPH_WORDS }, (_, i) => Math.imul(seed + i, 0x85ebca6b)).buffer);
}

/** What a program leaves in its buffer, and whether it discards, for each input. A generated graph always finishes. */
function behaviourOf(program: Program, inputs: readonly Uint8Array[]): { bytes: Uint8Array; discarded: boolean }[] {
  const prepared = prepare(program);
  return inputs.map((data) => {
    const outcome = prepared.run({ bindings: [{ ...SLOT, data }], fuel: 10_000_000 });
    if (outcome.status !== "finished") throw new Failure(outcome.status, outcome.message);
    return { bytes: outcome.buffers[0].data, discarded: outcome.invocations.some(({ discarded }) => discarded) };
  });
}

/** The graph is structurized and printed, and the text is checked and read again before it is run. */
export const keepsBehaviour: Route<GraphCase> = (input) => {
  const graph = graphOf(input);
  graphLanguage.verify?.(graph);
  const tree = graphToTree.run(graph).output;
  treeLanguage.verify?.(tree);
  const inputs = [1, 2, 3].map((run) => wordsFor(input.seed * 24 + run * GRAPH_WORDS));
  const [before, after] = [graph, wgslToTree.run(printTree(tree).text).output].map((program) =>
    behaviourOf(program, inputs).map(({ bytes, discarded }) => `${bytes} ${discarded}`),
  );
  if (before.join() !== after.join()) throw new Failure("the behaviour changed", `from ${before} to ${after}`);
};

function executionOf(input: GraphCase): { words: Uint32Array; execution: ExecutionCase } {
  const graph = graphOf(input);
  const data = wordsFor(input.seed);
  const [{ bytes }] = behaviourOf(graph, [data]);
  const execution: ExecutionCase = {
    id: input.id,
    source: "",
    entryPoint: "main",
    constants: {},
    workgroups: [1, 1, 1],
    buffers: [{ ...SLOT, usage: "storage", data }],
    expect: [{ ...SLOT, offset: 0, bytes }],
  };
  return { words: unstructuredSpirv(graph), execution };
}

export const graphOnDawn: Route<GraphCase> = async (input, tools) => {
  const { words, execution } = executionOf(input);
  const source = await compileToValidWgsl(words, tools);
  expectResults(execution, await (await tools.dawnOnLavapipe()).run({ ...execution, source }));
};

export const graphOnLavapipe: Route<GraphCase> = async (input, tools) => {
  const { words, execution } = executionOf(input);
  expectResults(execution, tools.vulkan().run({ ...execution, words: await compileToValidSpirv(words, tools) }));
};

export const graphToValidWgsl: Route<GraphCase> = (input, tools) =>
  toWgsl({ id: input.id, source: unstructuredSpirv(graphOf(input)) }, tools);
