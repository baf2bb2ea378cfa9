/** Holds the code that stands for a construct to what the construct says of itself. */
import {
  Behavior,
  type Block,
  behaviorOf,
  type Expression,
  Has,
  type Node,
  ORDERED,
  ownFeatures,
  rootOf,
  type Sym,
  walk,
} from "@nanoshade/ir";

const UNSTATED: readonly (readonly [number, string])[] = [
  [Has.Collective, "needs invocations to reach it together, but its 'effects' have no 'collective'"],
  [Has.Effect, "writes or acts, but it has no operand or buffer that it 'writes', and its 'effects' have no 'acts'"],
  [Has.Read, "reads memory, but it has no operand or buffer that it 'reads'"],
];

/** Passes trust the stated effects, so a meaning that did more would be moved or dropped wrongly. */
export function requireStatedEffects(name: string, stated: number, code: readonly Node[]): void {
  const own = new Set<unknown>();
  let found = 0;
  const note = (node: Node): void => {
    if (node.kind === "var" || node.kind === "let") own.add(node.op satisfies Sym);
    // A call is taken to do everything, and the use of an operand is not the meaning's own doing.
    if (node.kind === "call" || node.kind === "variable" || node.kind === "value") return;
    const [first] = node.args;
    if (first?.type.kind !== "pointer" || !own.has(rootOf(first as Expression).op))
      found |= ownFeatures(node) & ORDERED;
  };
  for (const node of code) walk(node, note);
  const unstated = UNSTATED.find(([bit]) => found & bit & ~stated);
  if (unstated) throw new TypeError(`the meaning of '${name}' ${unstated[1]}`);
}

export function requireNoJump(name: string, code: Block): void {
  if (behaviorOf(code) !== Behavior.Next)
    throw new TypeError(`what stands for '${name}' must run to its end, with no jump out of it`);
}
