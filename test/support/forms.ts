/** One shader in each of the forms that an analysis must understand. */
import { pipeline, wgslToTree } from "nanoshade";
import type { Graph, Tree } from "nanoshade/ir";
import {
  hoistLocals,
  linearize,
  lowerShortCircuit,
  nameValues,
  promoteLocals,
  simplifyControlFlow,
} from "nanoshade/passes";

const toGraph = pipeline(lowerShortCircuit, hoistLocals, linearize);
const toSsa = pipeline(nameValues, promoteLocals, simplifyControlFlow);

export function formsOf(source: string): { tree: Tree; graph: Graph; ssa: Graph } {
  const tree = wgslToTree.run(source).output;
  const graph = toGraph.run(tree).output;
  return { tree, graph, ssa: toSsa.run(graph).output };
}
