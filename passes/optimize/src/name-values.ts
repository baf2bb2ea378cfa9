import { type Expression, type Instruction, isHandle, mapShared, withArgs, withValue } from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { isAtom, rewriteValues, type Site } from "./support/values.ts";

function withNamedOperands<N extends Expression | Instruction>(node: N, site: Site): N {
  const args = mapShared(node.args as readonly Expression[], (arg) => named(arg, site));
  return args === node.args ? node : withArgs(node, args);
}

/** A pointer or a texture stays where it is used, since neither target can hold one everywhere. Its indices do not. */
function named(node: Expression, site: Site): Expression {
  if (isAtom(node)) return node;
  const flat = withNamedOperands(node, site);
  return node.type.kind === "pointer" || isHandle(node.type) ? flat : site.name(flat);
}

function flattened(node: Instruction, site: Site): Instruction {
  if (node.kind !== "let" && node.kind !== "evaluate") return withNamedOperands(node, site);
  const value = withNamedOperands(node.args[0], site);
  return value === node.args[0] ? node : withArgs(node, [value]);
}

/**
 * Gives every operation a `let` of its own. The other passes are right for nested expressions too, but can share, move
 * and see through only a value that has a name.
 *
 * Before: `a[i + 1] = b * c + d`
 * After:  `let v = i + 1 / let v_1 = b * c / let v_2 = v_1 + d / a[v] = v_2`
 */
export const nameValues = functionPass("name-values", "Gives every operation a let of its own", (fn) =>
  rewriteValues(fn, {
    instruction: flattened,
    exit: (exit, site) => exit.value && withValue(exit, named(exit.value, site)),
  }),
);
