/** Follows a value into a composite and out again, so that it is not taken to be in the other parts. */

import type { Node } from "@nanoshade/ir";

/** Where in a composite a value is, with a character for each step from the outside in. If empty, it is everywhere. */
export type Path = string;

/** The step for an index that is not a constant. */
const ANY = "\0";
const MAX_DEPTH = 6;

/** Positions that share a character are not told apart. */
export const stepAt = (position: number): Path => String.fromCharCode(1 + (position % 0xd000));

/** The step that a member or an index takes. */
export function stepOf({ kind, op, args }: Node): Path {
  if (kind === "member") return stepAt(op);
  if (kind !== "index") return "";
  return args[1].kind === "constant" ? stepAt(Number(args[1].op.value)) : ANY;
}

/** The steps from a variable to what a pointer points to. */
export const pathTo = (pointer: Node): Path =>
  pointer.args.length > 0 ? pathTo(pointer.args[0] as Node) + stepOf(pointer) : "";

/** How a value goes from one holder to the next: it is taken out of the first at one path, and put in at another. */
export interface Copy {
  readonly out: Path;
  readonly into: Path;
}

export const WHOLE: Copy = { out: "", into: "" };

/** Where the value is after a copy, or nothing if the copy leaves it behind. */
export function afterCopy(path: Path, { out, into }: Copy): Path | undefined {
  for (let i = 0; i < out.length && i < path.length; i++) {
    if (out[i] !== path[i] && out[i] !== ANY && path[i] !== ANY) return undefined;
  }
  return (into + path.slice(out.length)).slice(0, MAX_DEPTH);
}
