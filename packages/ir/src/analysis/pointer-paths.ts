/** The steps that lead from a variable to a part of it. */

import type { Expression } from "../tree/node.ts";
import { isAccess } from "../tree/walk.ts";
import { partCount } from "../types/composite.ts";
import { storedType } from "../types/type.ts";

/** Whether two pointers share no memory, may share some, or are to the very same. */
export type Alias = "no" | "may" | "must";

/** Which part a `member` or an `index` selects, if that is known and within bounds. */
export function fixedPosition(access: Expression): number | undefined {
  if (access.kind === "member") return access.op;
  if (access.kind !== "index" || access.args[1].kind !== "constant") return undefined;
  const position = access.args[1].op.value as number;
  return position >= 0 && position < partCount(storedType(access.args[0].type)) ? position : undefined;
}

/** The accesses that a pointer is made by, from its root on. */
export function pathOf(pointer: Expression): Expression[] {
  const steps: Expression[] = [];
  for (let step = pointer; isAccess(step); step = step.args[0]) steps.push(step);
  return steps.reverse();
}

/** Compares two paths from one place. `compareIndices` is asked about the steps whose positions are not both fixed. */
export function comparePaths(
  first: readonly Expression[],
  second: readonly Expression[],
  compareIndices?: (a: Expression, b: Expression) => Alias,
): Alias {
  let alias: Alias = first.length === second.length ? "must" : "may";
  for (let i = 0; i < first.length && i < second.length; i++) {
    const [a, b] = [first[i], second[i]];
    // Past a view, the same bytes may have two types.
    if (a.kind === "view" || b.kind === "view") {
      if (alias !== "must" || compareIndices?.(a, b) !== "must") return "may";
      continue;
    }
    const [here, there] = [fixedPosition(a), fixedPosition(b)];
    const areFixed = here !== undefined && there !== undefined;
    const step = areFixed ? (here === there ? "must" : "no") : (compareIndices?.(a, b) ?? "may");
    if (step === "no") return step;
    if (step === "may") alias = step;
  }
  return alias;
}
