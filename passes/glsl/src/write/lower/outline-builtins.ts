import { type BuiltinName, definePass, Has, type Node, neededGuard, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { withHelpers } from "@nanoshade/polyfills";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";
import { lackedCoreBuiltin, lackedForeignBuiltin } from "./expand-builtins.ts";
import { polyfillOf } from "./polyfills.ts";

/** These are spelled out in a few words. */
const SHORT = ["saturate", "clamp", "<<", ">>"];

function isLong(node: Node, isVulkan: boolean): boolean {
  if (node.kind !== "builtin" || !node.op.isConst || SHORT.includes(node.op.name)) return false;
  // A builtin's own structure cannot be a function's result until it has been declared.
  if (node.type.kind === "struct") return false;
  return (
    neededGuard(node) !== undefined ||
    lackedCoreBuiltin.node(node) ||
    lackedForeignBuiltin.node(node) ||
    polyfillOf(node, isVulkan) !== undefined
  );
}

/**
 * Guards and polyfills would bury an author's expressions under temporaries. So each builtin that will be spelled out at
 * length is first moved to a function of its own, where that is done once.
 *
 * Before: `x = (a + 1) % n;`
 * After:  `fn remainder_i32(x: i32, y: i32) -> i32 { return x % y; } … x = remainder_i32(a + 1, n);`
 */
export const outlineBuiltins = definePass({
  name: "outline-builtins",
  summary: "Moves each builtin that needs a long guard or a polyfill into a function",
  introduces: ["division-needs-guard", "bit-range-needs-guard", "bounds-order-needs-guard"],
  run: (tree: Tree, { options }: Context<GlslOutputOptions>) =>
    withHelpers(
      tree,
      { within: Has.Builtin | Has.Division, node: (node) => isLong(node, isForVulkan(options)) },
      // The function serves every call, so it has the guard even if the first does not.
      ({ op }) =>
        (b, ...operands) =>
          b.op(op.name as BuiltinName, ...operands),
    ),
});
