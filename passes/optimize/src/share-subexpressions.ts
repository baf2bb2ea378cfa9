import {
  type Expression,
  type GraphFunction,
  Has,
  isHandle,
  isRelaxed,
  make,
  ORDERED,
  type Sym,
  structuralDominatorsOf,
  withArgs,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { ValueTable } from "./support/value-table.ts";
import { rewriteValues } from "./support/values.ts";

/** How far from where it was computed a value is the same as if it were computed again. */
function reachOf(value: Expression): "anywhere" | "block" | undefined {
  if (value.args.length === 0 || value.type.kind === "pointer" || isHandle(value.type)) return undefined;
  if (!(value.has & ORDERED)) return "anywhere";
  // Within a block, the same neighbours take part.
  const isDerivative = value.kind === "builtin" && value.op.row.collective === "derivative";
  return isDerivative && !value.args.some(({ has }) => has & ORDERED) && !(value.has & Has.Read) ? "block" : undefined;
}

/**
 * A value is not carried out of the construct that computed it. If only some invocations left a loop on each trip,
 * a target's uniformity analysis would take it to differ between them, and refuse a barrier that depends on it.
 */
function isInScope(fn: GraphFunction, definition: number, use: number): boolean {
  const dominators = structuralDominatorsOf(fn);
  const { merge, continuing } = fn.blocks[definition];
  const hasLeftLoop = continuing !== undefined && dominators.dominates(merge as number, use);
  return !hasLeftLoop && dominators.dominates(definition, use);
}

/**
 * Uses a value again in place of computing it again. That covers reads of memory that cannot change.
 *
 * Before: `let a = uniforms.scale * x / let b = x * uniforms.scale / f(a, b)`
 * After:  `let a = uniforms.scale * x / f(a, a)`
 */
export const shareSubexpressions = functionPass(
  "share-subexpressions",
  "Reuses a value that has been computed already",
  (fn) => {
    const table = new ValueTable<{ readonly symbol: Sym; readonly block: number }>();
    return rewriteValues(fn, {
      instruction(node, { block }) {
        const reach = node.kind === "let" && reachOf(node.args[0]);
        if (!reach) return undefined;
        const entry = table.entryFor(node.args[0]);
        const known = entry.item;
        const isThere = known && (known.block === block || (reach === "anywhere" && isInScope(fn, known.block, block)));
        // A value of medium precision cannot stand for one of full.
        if (isThere && (isRelaxed(node.op) || !isRelaxed(known.symbol)))
          return withArgs(node, [make.use(known.symbol)]);
        entry.item = { symbol: node.op, block };
        return undefined;
      },
    });
  },
);
