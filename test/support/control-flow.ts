/** Graphs for the tests of the structurizer, and the passes that lead to it. */

import {
  basicBlock,
  type Graph,
  GraphModuleBuilder,
  graphLanguage,
  type Label,
  mapFunctions,
  type NodeOf,
  node,
  rewrite,
  Sym,
  type Tree,
  u32,
} from "@nanoshade/ir";
import { printTree } from "@nanoshade/wgsl";
import { check, definePass, pipeline, printProgram } from "nanoshade";
import * as passes from "nanoshade/passes";
import { type AnyPass, pipelineOf } from "../../packages/pipeline/src/index.ts";

/** From Tree, with as little lowering as Graph needs. It has no place for a statement's diagnostic filter. */
export const toGraph = pipeline(passes.widenFilters, passes.lowerShortCircuit, passes.hoistLocals, passes.linearize);

export const toLabelledTree = pipeline(passes.eliminatePhis, passes.makeReducible, passes.structurize);

export const stripMarks = definePass({
  name: "strip-marks",
  from: graphLanguage,
  run: (graph) =>
    mapFunctions(graph, (fn) => ({
      ...fn,
      blocks: fn.blocks.map((block) => basicBlock({ ...block, merge: undefined, continuing: undefined })),
    })),
});

/** Takes the name from each `let` and each temporary, as SPIR-V without debug information has them. */
export const forgetNames = definePass({
  name: "forget-names",
  run(tree) {
    const nameless = new Map<Sym, Sym>();
    const forget = <N extends NodeOf<"let" | "var" | "value" | "variable">>(old: N): N | undefined => {
      const { kind, type } = old.op;
      if (kind !== "let" && kind !== "temporary") return undefined;
      if (!nameless.has(old.op)) nameless.set(old.op, new Sym(kind, "", type));
      return node(old.kind, old.type, nameless.get(old.op) as Sym, old.args, old.span) as N;
    };
    return rewrite({ let: forget, var: forget, value: forget, variable: forget })(tree);
  },
});

/**
 * A function `f` from the targets of each block, by position. Block n calls `at(n)`, and then tests `pick(n)` if it
 * has several targets. One that is listed in `bare` only tests.
 */
export function graphOfJumps(jumps: readonly (readonly number[])[], bare: readonly number[] = []): Graph {
  const module = new GraphModuleBuilder();
  const at = module.function("at", { parameters: { n: u32 } }, () => {});
  const pick = module.function("pick", { parameters: { n: u32 }, result: u32 }, (b, { n }) => b.return(n));
  module.function("f", {}, (b) => {
    const labels = jumps.map(() => b.label());
    jumps.forEach((positions, n) => {
      const targets = positions.map((position): Label => labels[position]);
      const choice = b.call(pick, [b.u32(n)]);
      b.place(labels[n]);
      if (!bare.includes(n)) b.evaluate(b.call(at, [b.u32(n)]));
      if (targets.length === 0) b.return();
      else if (targets.length === 1) b.jump(targets[0]);
      else if (targets.length === 2) b.branch(b.op(">", choice, 0), targets[0], targets[1]);
      else b.branchIndirect(choice, targets.entries());
    });
  });
  return module.finish();
}

/** The last function of a program, after these passes. */
export function lastFunction(steps: AnyPass | AnyPass[], program: Graph | Tree): string {
  const all = pipelineOf<Graph | Tree>([steps].flat());
  const text = printProgram(all.to, all.run(program, { verify: true }).output);
  return `\n${text.slice(text.lastIndexOf("\nfn ") + 1)}`;
}

/** Throws unless a Tree prints as WGSL that passes every check, uniformity included. */
export function expectValidWgsl(tree: Tree): void {
  const error = check(printTree(tree).text).find(({ severity }) => severity === "error");
  if (error) throw new Error(`the output is not valid WGSL: ${error.line}:${error.column}: ${error.message}`);
}
