/** Passes made of one rule, such as `$x / 4` to `$x >> 2`. The rule is data, so the source of the pass gives no hints. */
import { definePass, type Pass } from "nanoshade";
import {
  type Builder,
  type BuiltinName,
  type Expression,
  Has,
  type Node,
  type Rules,
  rewrite,
  scalarOf,
  type Tree,
} from "nanoshade/ir";

/** A variable, a number, or a builtin and its operands. A variable in capitals stands for a constant. */
export type Pattern = string | number | readonly [BuiltinName, ...Pattern[]];

export function isSame(a: Node, b: Node): boolean {
  if (a.kind === "constant" && b.kind === "constant") return `${a.op.value}` === `${b.op.value}`;
  return (
    a.kind === b.kind &&
    a.op === b.op &&
    a.args.length === b.args.length &&
    a.args.every((arg, i) => isSame(arg, b.args[i]))
  );
}

function matches(pattern: Pattern, node: Expression, bound: Map<string, Expression>): boolean {
  if (typeof pattern === "number")
    return node.kind === "constant" && [node.op.value].flat().every((part) => part === pattern);
  if (typeof pattern === "string") {
    const earlier = bound.get(pattern);
    bound.set(pattern, node);
    return (pattern !== pattern.toUpperCase() || node.kind === "constant") && (!earlier || isSame(earlier, node));
  }
  const [name, ...operands] = pattern;
  if (node.kind !== "builtin" || node.op.name !== name || node.args.length !== operands.length) return false;
  return operands.every((operand, i) => matches(operand, node.args[i], bound));
}

function built(pattern: Pattern, bound: ReadonlyMap<string, Expression>, b: Builder): Expression | number {
  if (typeof pattern !== "object") return typeof pattern === "number" ? pattern : (bound.get(pattern) as Expression);
  return b.op(pattern[0], ...pattern.slice(1).map((operand) => built(operand, bound, b)));
}

/** `types` are those of the first operand. A rule leaves operands with effects alone, unless it is `careless`. */
export function rulesFor(types: string, before: Pattern, after: Pattern, careless = false): Rules {
  return {
    builtin(node, b) {
      const bound = new Map<string, Expression>();
      if (!types.split(" ").includes(node.args[0]?.type.name) || !matches(before, node, bound)) return undefined;
      if (!careless && node.has & Has.Effect) return undefined;
      const result = built(after, bound, b);
      if (typeof result === "number") return b.splat(b.constant(scalarOf(node.type), result), node.type);
      return result.type === node.type ? result : undefined;
    },
  };
}

export const rule = (name: string, ...parts: Parameters<typeof rulesFor>): Pass<Tree> =>
  definePass({ name, run: rewrite(rulesFor(...parts)) });
