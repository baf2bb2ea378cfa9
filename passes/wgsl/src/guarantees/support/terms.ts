/** What a value is, in terms of what the variables held when some statements began. */

import { type Node, partCount } from "@nanoshade/ir";

interface Shape<Kind extends string, Op> {
  readonly kind: Kind;
  readonly op: Op;
  readonly args: readonly Term[];
  /** The number of terms below it, counting one that is shared each time. */
  readonly size: number;
}

/** What a variable or a `let` held at the start, or a part of that. */
export interface Start extends Shape<"start", { readonly holder: unknown; readonly path: readonly number[] }> {}

export type Term =
  | Start
  /** A node, over other operands. Those of a read of shared memory are its indices. */
  | Shape<"node", Node>
  /** The first operand, with the second as its part at this position. */
  | Shape<"with", number>
  /** The second operand if the first is true, and otherwise the third. */
  | Shape<"choice", undefined>
  | Shape<"unknown", undefined>;

/** This bounds every walk of a term. */
const MAX_SIZE = 64;

export const UNKNOWN: Term = { kind: "unknown", op: undefined, args: [], size: 1 };

export function term<Kind extends Term["kind"]>(
  kind: Kind,
  op: Extract<Term, { kind: Kind }>["op"],
  args: readonly Term[] = [],
): Term {
  const sum = (terms: readonly Term[]): number => terms.reduce((total, { size }) => total + size, 1);
  const kept = sum(args) > MAX_SIZE ? args.map((arg) => (arg.size * args.length < MAX_SIZE ? arg : UNKNOWN)) : args;
  return { kind, op, args: kept, size: sum(kept) } as Term;
}

export const areSame = (a: Term, b: Term): boolean =>
  a === b ||
  (a.kind === "start" && b.kind === "start" && a.op.holder === b.op.holder && `${a.op.path}` === `${b.op.path}`);

/** The value of a scalar constant. */
export const numberOf = ({ kind, op }: Term): number | undefined =>
  kind === "node" && op.kind === "constant" && op.type.kind === "scalar" ? Number(op.op.value) : undefined;

/** The name of an operator or a builtin function, or else the kind of the node or the term. */
export const nameOf = ({ kind, op }: Term): string =>
  kind !== "node" ? kind : op.kind === "builtin" ? op.op.name : op.kind;

/** One part of a composite, if it can be told from the others. */
export function partOf(whole: Term, at: number): Term | undefined {
  const { kind, op, args } = whole;
  if (kind === "start") return term("start", { holder: op.holder, path: [...op.path, at] });
  if (kind === "with") return op === at ? args[1] : partOf(args[0], at);
  if (kind === "choice") {
    const [yes, no] = [partOf(args[1], at), partOf(args[2], at)];
    return yes && no && (areSame(yes, no) ? yes : term("choice", undefined, [args[0], yes, no]));
  }
  return kind === "node" && op.kind === "construct" && args.length === partCount(op.type) ? args[at] : undefined;
}

export const partAt = (whole: Term, path: readonly number[]): Term =>
  path.reduce((outer, at) => partOf(outer, at) ?? UNKNOWN, whole);

export const withPart = (whole: Term, [at, ...rest]: readonly number[], part: Term): Term =>
  at === undefined ? part : term("with", at, [whole, withPart(partAt(whole, [at]), rest, part)]);
