import { type Graph, graphLanguage } from "@nanoshade/ir";
import { CompileError, CompositionError, PassError } from "@nanoshade/pipeline";
import { bringTo, type Specimen } from "@nanoshade/testing";
import { type Diagram, diagramsOf } from "@nanoshade/wgsl";

/** Tree is linearized, and WGSL and SPIR-V are read, with as few passes as that takes. Throws what they throw. */
export function graphOf(specimen: Specimen): Graph {
  return bringTo({ name: "the drawing", from: graphLanguage, requires: [] }, specimen, {}).program as Graph;
}

/** The diagram of each function, or why there is none. */
export function diagramsFor(specimen: Specimen): Diagram[] | string {
  try {
    return diagramsOf(graphOf(specimen));
  } catch (error) {
    if (error instanceof CompositionError) return `${specimen.language.name} has no graph.`;
    if (error instanceof CompileError || error instanceof PassError) return `There is no graph: ${error.message}`;
    throw error;
  }
}
