import { definePass, type Sym, staysInMemory, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { mapSymbols } from "@nanoshade/transform";
import type { TargetOption } from "../grammar/target.ts";
import { failsUniformity, failsWithPhis } from "../uniformity/uniformity.ts";

/** Without a limit the time would not be linear. Variables that there is no time to ask about stay in memory. */
const MAX_ANALYSES = 64;

/** As many of the locals as can become phis together. Nearly all can, so they are taken half at a time. */
function safeAsPhis(tree: Tree, options: TargetOption, locals: readonly Sym[]): Set<Sym> {
  let safe = new Set<Sym>();
  let analyses = 0;
  const admit = (some: readonly Sym[]): void => {
    if (++analyses > MAX_ANALYSES) return;
    const more = new Set([...safe, ...some]);
    if (!failsWithPhis(tree, options, more)) safe = more;
    else if (some.length > 1) {
      admit(some.slice(0, some.length >> 1));
      admit(some.slice(some.length >> 1));
    }
  };
  admit(locals);
  return safe;
}

/**
 * A phi ends as a store on each path into its join. If only some invocations take one, as when they break from a switch,
 * WGSL counts the variable as not uniform although every path brings the same value. A variable that a collective
 * needs to be uniform is marked in that case, so that its stores stay where the author put them.
 *
 * Marks `n`:  `switch group.x { case 0u: { n = 4u; if i == 0u { break; } f(); } … } if n > 0u { workgroupBarrier(); }`
 * Leaves `n`: `switch group.x { case 0u: { n = 4u; if i != 0u { f(); } } … } if n > 0u { workgroupBarrier(); }`
 */
export const pinUniformVariables = definePass({
  name: "pin-uniform-variables",
  summary: "Keeps in memory the variables whose phis WGSL could not see to be uniform",
  requires: ["labelled-exit", "local-declaration"],
  run(tree: Tree, { options }: Context<TargetOption>) {
    const locals = tree.functions.flatMap((fn) => fn.locals);
    if (!failsWithPhis(tree, options, new Set(locals))) return tree;
    // What fails already cannot tell one variable from another.
    const safe = failsUniformity(tree, options) ? new Set<Sym>() : safeAsPhis(tree, options, locals);
    const pinned = new Set(locals.filter((local) => !safe.has(local)));
    return mapSymbols(tree, (symbol) => (pinned.has(symbol) ? staysInMemory.put(symbol, true) : undefined));
  },
});
