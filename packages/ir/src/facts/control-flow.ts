import { Has } from "../tree/features.ts";
import { inBodies } from "./fact.ts";

/** Control flow that neither WGSL nor SPIR-V allows. */
export const UNSTRUCTURED = {
  "labelled-exit": inBodies(Has.Label, "a labelled block", "eliminate-labels"),
};
