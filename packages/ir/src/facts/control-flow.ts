import { isReducible } from "../graph/loops.ts";
import { Has } from "../tree/features.ts";
import { fact, inBodies } from "./fact.ts";

/** Control flow that neither WGSL nor SPIR-V allows. */
export const UNSTRUCTURED = {
  "labelled-exit": inBodies(Has.Label, "a labelled block", "eliminate-labels"),
  "irreducible-loop": fact(
    "a loop with more than one entry",
    "make-reducible",
    (program) => program.language === "graph" && program.functions.some(({ blocks }) => !isReducible(blocks)),
  ),
};
