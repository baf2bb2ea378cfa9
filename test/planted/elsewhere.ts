/** Narrow rules in other settings: over Graph, inside a pipeline, inside a back end, and with a tolerance. */
import { definePass, type Pass, pipeline, wgslToWgsl } from "nanoshade";
import {
  basicBlock,
  type Graph,
  graphLanguage,
  type Instruction,
  make,
  mapFunctions,
  type Rules,
  rewriteBlock,
  treeLanguage,
  wgslLanguage,
} from "nanoshade/ir";
import { emitWgsl } from "nanoshade/passes";
import { rule, rulesFor } from "./rules.ts";

const overGraph = (name: string, rules: Rules): Pass<Graph> =>
  definePass({
    name,
    from: graphLanguage,
    run: (graph) =>
      mapFunctions(graph, (fn) => {
        const blocks = fn.blocks.map((block) => {
          const before = make.block(block.instructions);
          const after = rewriteBlock(before, rules);
          return after === before ? block : basicBlock({ ...block, instructions: after.args as Instruction[] });
        });
        return blocks.every((block, i) => block === fn.blocks[i]) ? fn : { ...fn, blocks };
      }),
  });

const misspelling = (name: string, from: RegExp, to: string): Pass<never, string> =>
  definePass({
    name,
    from: treeLanguage,
    to: wgslLanguage,
    requires: emitWgsl.requires,
    run: (tree, context) => context.run(emitWgsl, tree).replace(from, to),
  });

const tolerant = <Given extends object>(pass: Given): Given => ({
  ...pass,
  departs: { tolerance: { relative: 1e-5 } },
});

export const WRONG_ELSEWHERE = [
  overGraph("graph-shifts-cancel", rulesFor("i32", ["<<", [">>", "x", "K"], "K"], "x")),
  overGraph("graph-sum-compared", rulesFor("u32", ["<", ["+", "a", "c"], ["+", "b", "c"]], ["<", "a", "b"])),
  wgslToWgsl.insertBefore("emit-wgsl", rule("piped-product-divided", "i32", ["/", ["*", "a", "b"], "b"], "a")),
  pipeline(rule("piped-abs-dropped", "i32", ["abs", ["*", "x", "x"]], ["*", "x", "x"]), emitWgsl),
  misspelling("back-end-truncates", /\bround\(/g, "trunc("),
  misspelling("back-end-swaps-packing", /\bunpack2x16snorm\(/g, "unpack2x16unorm("),
  misspelling("back-end-drops-a-barrier", /\btextureBarrier\(\);/g, ""),
  tolerant(rule("tolerant-square-loses-sign", "f32", ["sqrt", ["*", "x", "x"]], "x")),
  tolerant(rule("tolerant-reciprocal-of-zero", "f32", ["/", "a", "b"], ["*", "a", ["/", 1, "b"]])),
  tolerant(rule("tolerant-sums-overflow", "f32", ["+", ["+", "a", "b"], "c"], ["+", "a", ["+", "b", "c"]])),
];

export const RIGHT_ELSEWHERE = [
  overGraph("graph-xor-cancels", rulesFor("u32", ["^", ["^", "a", "b"], "b"], "a")),
  wgslToWgsl.insertBefore("emit-wgsl", rule("piped-double-negation", "i32", ["-", ["-", "x"]], "x")),
  tolerant(rule("tolerant-inverse-root", "f32", ["/", 1, ["sqrt", "x"]], ["inverseSqrt", "x"])),
];
