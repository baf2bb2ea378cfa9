import { Has, type Node, type Stage, type Sym, type Tree, type TreeFunction, walkWhere } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import { firstUse } from "./first-use.ts";

/** The instruction to blame for a node of a function. */
export const placeOf = (node: Node, fn: TreeFunction): Span =>
  node.kind === "variable" ? firstUse([fn], node.op) : node.span || fn.symbol.span;

/** Visits the effects and the collective operations that a stage's entry points reach, and if wanted the variables. */
export function walkStage(
  { functions }: Tree,
  stage: Stage,
  withVariables: boolean,
  visit: (node: Node, fn: TreeFunction) => void,
): void {
  const features = Has.Effect | Has.Collective | (withVariables ? Has.Reference : 0);
  let reached: Set<Sym> | undefined;
  for (let i = functions.length - 1; i >= 0; i--) {
    const { symbol, entryPoint, body } = functions[i];
    if (entryPoint ? entryPoint.stage !== stage : !reached?.has(symbol)) continue;
    walkWhere(body, features, (node) => {
      if (node.kind === "call") reached = (reached ?? new Set()).add(node.op);
      visit(node, functions[i]);
    });
  }
}
