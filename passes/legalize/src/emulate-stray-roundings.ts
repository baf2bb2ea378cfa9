import { definePass, floatControlsOf, Has, hasNode, type Node, type PointerType, walk } from "@nanoshade/ir";
import { withHelpers } from "./emulate-builtins.ts";

const isRounding = (node: Node): boolean => floatControlsOf(node)?.rounding !== undefined;

/** Vulkan has neither of these modes. */
const isDirected = (node: Node): boolean => ["up", "down"].includes(floatControlsOf(node)?.rounding ?? "");

/**
 * SPIR-V allows a rounding mode only on a conversion whose result goes straight to a buffer or an output. If a pass has
 * split that store, or the module never kept the rule, the conversion is computed from the bits.
 *
 * Before: `let h = toF16(v, toward-zero); data.h[0] = h.x; data.h[1] = h.y;`
 * After:  `let h = toF16_toward_zero_vec2_f32(v); data.h[0] = h.x; data.h[1] = h.y;`
 */
export const emulateStrayRoundings = definePass({
  name: "emulate-stray-roundings",
  summary: "Writes a function for a rounded conversion that SPIR-V cannot mark",
  run(tree) {
    if (!hasNode(tree, Has.ForeignBuiltin, isRounding)) return tree;
    const uses = new Map<Node, number>();
    const count = (node: Node, change: number): void => void uses.set(node, (uses.get(node) ?? 0) + change);
    for (const { body } of tree.functions) {
      walk(body, (node) => {
        if (isRounding(node)) count(node, 1);
        const space = node.kind === "store" ? (node.args[0].type as PointerType).space : undefined;
        if (space === "storage" || space === "output") count(node.args[1] as Node, -1);
      });
    }
    return withHelpers(tree, (call) => isRounding(call) && (uses.get(call) !== 0 || isDirected(call)));
  },
});
