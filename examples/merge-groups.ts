import { type BindingSlot, definePass, type Ledger, type RunResult } from "nanoshade";
import { edit } from "nanoshade/ir";

/** Tells the host where each resource went. */
export const moves: Ledger<{ readonly from: BindingSlot; readonly to: BindingSlot }> = { name: "moves" };

/**
 * A rebinding, for a host that has one table of resources: everything goes to group 0, in order of declaration.
 *
 * Before: `@group(0) @binding(4) var a: sampler;  @group(2) @binding(0) var b: sampler;`
 * After:  `@group(0) @binding(0) var a: sampler;  @group(0) @binding(1) var b: sampler;`
 */
const mergeGroups = definePass({
  name: "merge-groups",
  summary: "Moves every resource to group 0",
  run: (tree, context) =>
    edit(tree, (draft) => {
      // Variables that share a slot, each for its own entry point, must go on sharing one.
      const numbers = new Map<string, number>();
      for (const global of draft.globals) {
        const { group, binding } = global;
        if (group === undefined || binding === undefined) continue;
        const key = `${group} ${binding}`;
        if (!numbers.has(key)) {
          context.record(moves, { from: { group, binding }, to: { group: 0, binding: numbers.size } });
          numbers.set(key, numbers.size);
        }
        global.group = 0;
        global.binding = numbers.get(key);
      }
    }),
});

/** `checkPass` plays the host, and follows the moves. */
function rebinds(slot: BindingSlot, { recorded }: RunResult<unknown>): BindingSlot {
  return recorded(moves).find(({ from }) => from.group === slot.group && from.binding === slot.binding)?.to ?? slot;
}

export default { ...mergeGroups, departs: { rebinds } };
