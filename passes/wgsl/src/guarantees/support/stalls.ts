/** Finds the sums that look like the step of a counter, but can leave it where it was. */

import { bool, type Node, walk } from "@nanoshade/ir";
import type { Reached, ValueFlow } from "./value-flow.ts";

export const isSum = (node: Node): boolean => node.kind === "builtin" && ["+", "-"].includes(node.op.name);

const selects = ({ kind, op, args }: Node): boolean =>
  kind === "builtin" ? op.name === "select" : kind === "convert" && args[0].type === bool;

const isZero = ({ kind, op }: Node): boolean => kind === "constant" && op.value === 0;

const choosesZero = (node: Node): boolean => selects(node) && (node.kind === "convert" || node.args.some(isZero));

const computes = (node: Node): boolean => node.kind === "builtin" && !selects(node);

/** `i += uint(ready)` is `if (ready) i++` without the branch. In `i = 2 * i + uint(right)`, the product still steps. */
function sumsWithZero(inside: ReadonlySet<Node>, data: ValueFlow): Node[] {
  const nodes = [...inside];
  const copies = (node: Node): boolean => inside.has(node) && node.kind !== "builtin";
  const setsZero = ({ kind, args }: Node): boolean =>
    (kind === "store" || kind === "var") && (args as readonly Node[]).slice(-1).every(isZero);
  const zeroed = data.after(
    nodes.filter((node) => choosesZero(node) || setsZero(node)),
    copies,
  );
  const computed = data.after(nodes.filter(computes), copies);
  const mayBeZero = (arg: Node): boolean => choosesZero(arg) || (zeroed.has(arg) && !computed.has(arg));
  return nodes.filter(
    (node) =>
      isSum(node) && node.args.some(mayBeZero) && !node.args.some((arg) => computes(arg) || arg.kind === "constant"),
  );
}

/** The variable and the operator of `i = i + 1` or its like. */
function stepOf(node: Node): readonly [unknown, string] | undefined {
  if (node.kind !== "store" || node.args[0].args.length > 0) return undefined;
  const value = node.args[1];
  return value.kind === "builtin" && isSum(value) ? [node.args[0].op, value.op.name] : undefined;
}

/** `if (!ready) i--;` takes back the loop's `i++`. A branch that also fills an array or calls is pushing onto a stack. */
function sumsTakenBack(inside: ReadonlySet<Node>, seen: Reached): Node[] {
  const undoing = new Map<unknown, Set<string>>();
  const pushes = ({ kind, args }: Node): boolean => kind === "call" || (kind === "store" && args[0].kind === "index");
  const arms = [...inside].flatMap((node) => (node.kind === "if" && seen.has(node.args[0]) ? node.args.slice(1) : []));
  const chosen = new Set<Node>();
  for (const { args } of arms) {
    const statements = args as readonly Node[];
    let isPush = false;
    for (const each of statements)
      if (each.kind !== "if" && each.kind !== "loop")
        walk(each, (node) => {
          isPush ||= pushes(node);
        });
    for (const statement of statements) {
      chosen.add(statement);
      const step = isPush ? undefined : stepOf(statement);
      if (step) undoing.set(step[0], (undoing.get(step[0]) ?? new Set<string>()).add(step[1]));
    }
  }
  return [...inside].flatMap((node) => {
    const step = chosen.has(node) ? undefined : stepOf(node);
    return step && undoing.get(step[0])?.has(step[1] === "+" ? "-" : "+") ? [node.args[1] as Node] : [];
  });
}

/** The sums among the nodes of a loop that make no progress until one of `reads` gives another value. */
export const stallingSums = (inside: ReadonlySet<Node>, reads: readonly Node[], data: ValueFlow): Set<Node> =>
  new Set([
    ...sumsWithZero(inside, data),
    ...sumsTakenBack(
      inside,
      data.after(reads, (node) => inside.has(node)),
    ),
  ]);
