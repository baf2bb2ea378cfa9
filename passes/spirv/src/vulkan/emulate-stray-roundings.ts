import { definePass, Has, type Tree } from "@nanoshade/ir";
import { withHelpers } from "@nanoshade/polyfills";
import { strayRounding } from "../facts/facts.ts";
import { strayRoundings } from "../facts/stray-roundings.ts";

/** A conversion that holds another is a new node once that one is replaced, and is found in the next round. */
function withoutStrays(tree: Tree): Tree {
  const stray = new Set(strayRoundings(tree));
  return stray.size === 0
    ? tree
    : withoutStrays(withHelpers(tree, { within: Has.Qualified, node: (call) => stray.has(call) }));
}

/**
 * SPIR-V allows a rounding mode only on a conversion whose result goes straight to a buffer or an output. If a pass has
 * split that store, or the module never kept the rule, the conversion is computed from the bits. So is one that rounds up
 * or down, which Vulkan does not allow.
 *
 * Before: `let h = toF16(v, toward-zero); data.h[0] = h.x; data.h[1] = h.y;`
 * After:  `let h = toF16_toward_zero_vec2_f32(v); data.h[0] = h.x; data.h[1] = h.y;`
 */
export const emulateStrayRoundings = definePass({
  name: "emulate-stray-roundings",
  summary: "Writes a function for a rounded conversion that SPIR-V cannot mark",
  removes: [strayRounding],
  run: withoutStrays,
});
