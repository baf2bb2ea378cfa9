import { isGuardable, truncates } from "../builtins/guards.ts";
import { Has, ORDERED } from "../tree/features.ts";
import type { Expression } from "../tree/node.ts";
import { isHandle, storedType } from "../types/type.ts";
import { fixedPosition } from "./pointer-paths.ts";

/** An unguarded operation may owe its promise to the branch that it stands under. */
function isTotal(node: Expression): boolean {
  switch (node.kind) {
    case "builtin": {
      const { op, args } = node;
      if (op.name === "arrayLength") return true;
      if (!op.isConst || op.row.foreign) return false;
      return op.guard !== undefined || !isGuardable(op, args);
    }
    case "index":
      return (node.op === "guarded" && !(node.has & Has.Read)) || fixedPosition(node) !== undefined;
    case "convert":
      return node.op === "guarded" || !truncates(node);
    case "view":
      return false;
    default:
      return !isHandle(storedType(node.type));
  }
}

const isTotalThroughout = (node: Expression): boolean =>
  isTotal(node) && (node.args as readonly Expression[]).every(isTotalThroughout);

/** Whether a value can be computed earlier than it was, and on paths that did not compute it, with no harm. */
export function canRunEarly(node: Expression): boolean {
  return !(node.has & ORDERED) && node.type.kind !== "pointer" && isTotalThroughout(node);
}
