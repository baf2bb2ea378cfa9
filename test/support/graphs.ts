import { pipeline } from "nanoshade";
import type { Graph } from "nanoshade/ir";
import { emitSpirv } from "nanoshade/passes";

const requires = emitSpirv.requires.filter((fact) => fact !== "irreducible-loop");

/** A portable generated graph as SPIR-V with no merge instructions, such as a young back end writes. */
export const unstructuredSpirv = (graph: Graph): Uint32Array => pipeline({ ...emitSpirv, requires }).run(graph).output;
