import { isReducible } from "../graph/loops.ts";
import { Has } from "../tree/features.ts";
import { incidental, inNodes, inProgram, withBit } from "./rows.ts";

// biome-ignore format: a table reads best with a row to a line
export const CONTROL_FLOW = {
  "short-circuit": withBit("&& or ||", "lower-short-circuit", Has.ShortCircuit),
  "labelled-exit": withBit("a labelled block", "eliminate-labels", Has.Label),
  "irreducible-loop": inProgram("a loop with more than one entry", "make-reducible", (program) =>
    program.language === "graph" && program.functions.some(({ blocks }) => !isReducible(blocks))),
  "kill-statement": incidental(inNodes("a discard that ends the invocation", undefined, Has.Discard, ({ kind, op }) =>
    kind === "discard" && op !== undefined)),
};
