import {
  type BuiltinName,
  builtinNamed,
  definePass,
  Has,
  Inexpressible,
  node,
  type Ordering,
  orderingOf,
  rewrite,
  Semantics,
  type Tree,
  walkWhere,
} from "@nanoshade/ir";
import { isCoherent, memoryOf } from "./support/accesses.ts";
import { isFence, orderingAt, ordersMemory, WGSL_BARRIERS, waits } from "./support/barriers.ts";

/** The memory that the module orders without waiting, or that is coherent. Any barrier that waits may complete that. */
function fencedMemory({ functions, globals }: Tree): number {
  let memory = globals.reduce((all, { symbol }) => (isCoherent(symbol) ? all | memoryOf(symbol) : all), 0);
  for (const { body } of functions) {
    walkWhere(body, Has.Qualified, (node) => {
      if (!waits(node)) memory |= orderingOf(node)?.semantics ?? 0;
    });
  }
  return memory;
}

/**
 * WGSL's barriers all wait, within a workgroup, and its atomics order nothing. So each barrier that waits takes on
 * the memory of those that do not, which are dropped. `check-memory-order` has refused the shaders that could tell.
 *
 * Before: `if first { data[0] = 1u; memoryBarrier(device, storage); } workgroupBarrier();`
 * After:  `if first { data[0] = 1u; } workgroupBarrier(); storageBarrier();`
 */
export const lowerBarriers = definePass({
  name: "lower-barriers",
  summary: "Turns barriers into WGSL's, and makes atomics relaxed",
  removes: ["memory-ordering"],
  target: "WGSL",
  run(tree) {
    if (!ordersMemory(tree)) return tree;
    const fenced = fencedMemory(tree);
    // `memoryBarrier()` names images too, and not every browser has `textureBarrier`.
    const hasImages = tree.globals.some(({ symbol }) => memoryOf(symbol) === Semantics.Texture);
    const present = hasImages ? Semantics.AnyMemory : Semantics.Storage | Semantics.Workgroup;
    return rewrite({
      within: Has.Qualified | Has.Collective,
      builtin(call) {
        const { op, type, args, span } = call;
        if (!orderingOf(call)) return undefined;
        if (op.name === "subgroupBarrier") throw new Inexpressible(tree, "a control barrier of Subgroup scope", span);
        return args.length > 0 ? node("builtin", type, builtinNamed(op.name as BuiltinName), args, span) : undefined;
      },
      evaluate({ args: [call] }, b) {
        if (!waits(call)) return isFence(call) ? [] : undefined;
        const memory = ((orderingAt(call) as Ordering).semantics | fenced) & present || Semantics.Workgroup;
        for (const [name, bit] of WGSL_BARRIERS) if (memory & bit) b.evaluate(b.op(name));
        return [];
      },
    })(tree);
  },
});
