import {
  Behavior,
  type Block,
  behaviorOf,
  type Case,
  callGraphOf,
  computedOnce,
  mapFunctions,
  mapShared,
  moduleWith,
  type Node,
  node,
  type Statement,
  type Tree,
  voidType,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { KnownValues } from "./known-values.ts";

/** Dropping one branch can make the condition of another known. */
const MAX_ROUNDS = 4;

function pruned(original: Node, known: KnownValues): Node {
  if (original.type !== voidType) return original;
  const condition = original.kind === "if" || original.kind === "switch" ? known.of(original.args[0]) : undefined;
  const value = condition?.kind === "constant" ? Number(condition.op.value) : undefined;
  if (value !== undefined && original.kind === "if") return pruned(original.args[value ? 1 : 2], known);
  if (value !== undefined && original.kind === "switch" && original.args.length > 2) {
    const [selector, ...cases] = original.args;
    const taken =
      cases.find(({ op }) => op.includes(value)) ?? (cases.find(({ op }) => op.includes("default")) as Case);
    const body = pruned(taken.args[0], known) as Block;
    return withArgs(original, [selector, node("case", voidType, ["default"], [body], taken.span)]);
  }
  const args = mapShared<Node>(original.args, (arg) => pruned(arg, known));
  if (args === original.args) return original;
  const leaves = (statement: Node): boolean => !(behaviorOf(statement as Statement) & Behavior.Next);
  const last = original.kind === "block" ? args.findIndex(leaves) : -1;
  return withArgs(original, last < 0 ? args : args.slice(0, last + 1));
}

function prunedOnce(tree: Tree): Tree {
  const known = new KnownValues(tree);
  const next = mapFunctions(tree, (fn) => withBody(fn, pruned(fn.body, known) as Block));
  if (next === tree) return tree;
  const reached = callGraphOf(next).reachedFrom(next.functions.filter(({ entryPoint }) => entryPoint));
  return moduleWith(next, { functions: next.functions.filter((fn) => reached.has(fn)) });
}

/**
 * The module without the branches that a constant rules out, and the functions that only those call. glslang leaves
 * them in, and no result depends on them. No pointer may be held in a `let`.
 */
export const liveCodeOf = /* @__PURE__ */ computedOnce((input: Tree): Tree => {
  // A library's functions can be called with anything.
  if (!input.functions.some(({ entryPoint }) => entryPoint)) return input;
  let tree = input;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const next = prunedOnce(tree);
    if (next === tree) break;
    tree = next;
  }
  return tree;
});
