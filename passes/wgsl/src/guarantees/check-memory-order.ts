import {
  definePass,
  EXTENSION_FACTS,
  type Guarantee,
  type Loss,
  lose,
  type Node,
  type RelaxOption,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { isDeviceWide, isFence, ordersMemory } from "./support/barriers.ts";
import { liveCodeOf } from "./support/live-code.ts";
import { Messages } from "./support/messages.ts";

const isOrderedAtomic = (node: Node): boolean => node.args.length > 0;

/** Each way of ordering memory that WGSL lacks, and how to tell the nodes that use it. */
const ORDERINGS: readonly (readonly [Guarantee, string, (node: Node) => boolean])[] = [
  ["memory-order", "an atomic that acquires or releases other memory", isOrderedAtomic],
  ["memory-scope", "a memory barrier of device scope", (node) => !isOrderedAtomic(node) && isDeviceWide(node)],
  ["memory-order", "a memory barrier that does not wait", (node) => isFence(node) && !isDeviceWide(node)],
];

/**
 * In WGSL, one invocation sees another's writes only across a barrier at which their whole workgroup waits. SPIR-V can
 * also pass them on through an atomic, with a fence on each side or in coherent memory. A
 * shader that may do so is refused, unless `relax` has "memory-order", "memory-scope" or "coherent". This changes nothing.
 *
 * Accepts: `data[i] = x; memoryBarrierBuffer(); barrier(); y = data[j];`
 * Rejects: `data[i] = x; memoryBarrierBuffer(); if (atomicAdd(done, 1u) == last) y = data[j];`
 */
export const checkMemoryOrder = definePass({
  name: "check-memory-order",
  summary: "Refuses a shader that passes data on through a fence or an ordered atomic",
  requires: [...EXTENSION_FACTS, "pointer-let", "pointer-argument", "labelled-exit"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!ordersMemory(tree)) return tree;
    const messages = new Messages(liveCodeOf(tree));
    const lossAt = (access: Node | undefined, guarantee: Guarantee, what: string): Loss[] => {
      const message = `WGSL cannot express ${what}, on which this access relies to pass data between invocations`;
      return access ? [{ guarantee, message, span: access.span }] : [];
    };
    const fenced = ORDERINGS.flatMap(([guarantee, what, isChosen]) =>
      lossAt(messages.sentBy(isChosen) ?? messages.receivedBy(isChosen), guarantee, what),
    );
    const losses = fenced.length > 0 ? fenced : lossAt(messages.sentUnfenced(), "coherent", "Coherent memory");
    for (const loss of losses) lose(tree, loss, context);
    return tree;
  },
});
