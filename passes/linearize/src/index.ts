import { definePass, type Graph, graphLanguage } from "@nanoshade/ir";
import { linearizeFunction } from "./linearizer.ts";

/**
 * Graph has blocks and jumps where Tree has nested statements. Each construct is marked with the block where it
 * merges, and each temporary becomes SSA values and phis.
 *
 * Before: `both = a; if both { both = b; } return both;`
 * After:  `block0: merge block2 / branch a -> block1, block2 / block1: jump block2 /
 *          block2: let both = phi(block0: a, block1: b) / return both`
 */
export const linearize = definePass({
  name: "linearize",
  summary: "Turns nested statements into basic blocks in SSA form",
  to: graphLanguage,
  requires: ["short-circuit", "local-declaration", "labelled-exit", "extended-structure"],
  removes: ["kill-statement"],
  run: ({ source, describe, annotations, filters, structs, constants, overrides, globals, functions }): Graph => ({
    language: "graph",
    source,
    describe,
    annotations,
    filters,
    structs,
    constants,
    overrides,
    globals,
    functions: functions.map(linearizeFunction),
  }),
});
