import {
  Behavior,
  type Block,
  behaviorOf,
  bool,
  callGraphOf,
  computedOnce,
  decides,
  type Expression,
  fold,
  Has,
  mapFunctions,
  mapShared,
  moduleWith,
  type Node,
  node,
  Scalars,
  type Statement,
  type Tree,
  voidType,
  withArgs,
  withBody,
} from "@nanoshade/ir";

const EAGER: Readonly<Record<string, "&&" | "||" | undefined>> = { "&": "&&", "|": "||" };

class Pruner {
  private readonly lets = new Map<unknown, Expression>();

  /** The constant that a condition comes to, or else any other expression. Floats are left to the device. */
  private known(condition: Expression): Expression {
    if (condition.kind === "value") return this.lets.get(condition.op) ?? condition;
    if (condition.kind !== "builtin" && condition.kind !== "logical") return condition;
    const args = mapShared<Expression>(condition.args, (arg) => this.known(arg));
    const operator = condition.kind === "logical" ? condition.op : condition.type === bool && EAGER[condition.op.name];
    const deciding = operator && args.find((arg) => decides(operator, arg));
    if (deciding) return deciding;
    if (args.some(({ kind, type }) => kind !== "constant" || type.bit & Scalars.float)) return condition;
    return condition.kind === "logical" ? args[1] : fold(withArgs(condition, args));
  }

  /** The value of a condition, if it is known and has no effect that would be lost with it. */
  private settled(condition: Expression): unknown {
    const value = condition.has & (Has.Call | Has.Effect) ? condition : this.known(condition);
    return value.kind === "constant" ? value.op.value : undefined;
  }

  visit(original: Node): Node {
    if (original.type !== voidType) return original;
    if (original.kind === "let") {
      const value = this.known(original.args[0]);
      if (value.kind === "constant") this.lets.set(original.op, value);
    }
    const value = original.kind === "if" || original.kind === "switch" ? this.settled(original.args[0]) : undefined;
    if (value !== undefined && original.kind === "if") return this.visit(original.args[value ? 1 : 2]);
    if (value !== undefined && original.kind === "switch") {
      const [selector, ...cases] = original.args;
      const taken =
        cases.find(({ op }) => op.includes(value as number)) ?? cases.find(({ op }) => op.includes("default"));
      const { args, span } = this.visit(taken as Node);
      return withArgs(original, [selector, node("case", voidType, ["default"], args as readonly [Block], span)]);
    }
    const args = mapShared<Node>(original.args, (arg) => this.visit(arg));
    if (args === original.args) return original;
    const last =
      original.kind === "block" ? args.findIndex((each) => !(behaviorOf(each as Statement) & Behavior.Next)) : -1;
    return withArgs(original, last < 0 ? args : args.slice(0, last + 1));
  }
}

/**
 * The module without the branches that a constant rules out, and the functions that only those call. glslang leaves
 * them in, and no result depends on them. A node with no such branch inside it stays the same object.
 */
export const liveCodeOf = /* @__PURE__ */ computedOnce((tree: Tree): Tree => {
  const pruner = new Pruner();
  const pruned = mapFunctions(tree, (fn) => withBody(fn, pruner.visit(fn.body) as Block));
  const entries = pruned.functions.filter(({ entryPoint }) => entryPoint);
  if (pruned === tree || entries.length === 0) return pruned;
  const reached = callGraphOf(pruned).reachedFrom(entries);
  return moduleWith(pruned, { functions: pruned.functions.filter((fn) => reached.has(fn)) });
});
