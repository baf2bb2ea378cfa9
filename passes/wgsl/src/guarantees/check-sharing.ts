import {
  aliasGroupsOf,
  definePass,
  EXTENSION_FACTS,
  type Global,
  type Loss,
  lose,
  type Node,
  type RelaxOption,
  Semantics,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { isCoherent, memoryOf, type SharedAccess, sharedAccessesOf } from "./support/accesses.ts";
import { waits } from "./support/barriers.ts";
import { liveCodeOf } from "./support/live-code.ts";
import { PartSets } from "./support/part-sets.ts";
import { nameOfPart, type Part, Parts } from "./support/parts.ts";
import { firstPoll } from "./support/polls.ts";
import { Timeline } from "./support/timeline.ts";

type Accesses = ReadonlyMap<Node, SharedAccess>;

const isVolatile = ({ variable }: Part): boolean => !!variable.sharing?.volatile;

const nameAt = (accesses: Accesses, node: Node): string => nameOfPart((accesses.get(node) as SharedAccess).parts[0]);

/** A compiler can take the value of a read of plain memory from an earlier access, unless a barrier is between them. */
function mergeableRead(tree: Tree, accesses: Accesses): Node | undefined {
  const volatile = new Map([...accesses].filter(([, { isAtomic, parts }]) => !isAtomic && parts.some(isVolatile)));
  if (volatile.size === 0) return undefined;
  const sets = new PartSets(volatile.values());
  const touched = (node: Node): bigint => sets.of(volatile.get(node)?.parts ?? []);
  const earlier = new Timeline(tree, (node) => volatile.has(node) || waits(node)).spread((node, bits) =>
    waits(node) ? 0n : bits | touched(node),
  );
  return [...earlier].find(([node, bits]) => volatile.get(node)?.reads && bits & touched(node))?.[0];
}

/** A loop's watch on one of the parts that `isChosen` accepts. */
function watchingRead(tree: Tree, accesses: Accesses, isChosen: (part: Part) => boolean): Node | undefined {
  const reads = [...accesses.values()].filter(
    ({ reads, isAtomic, parts }) => reads && !isAtomic && parts.some(isChosen),
  );
  return firstPoll(tree, accesses, new Set(reads.map(({ node }) => node)));
}

function volatileLoss(tree: Tree, accesses: Accesses): Loss | undefined {
  const read = mergeableRead(tree, accesses) ?? watchingRead(tree, accesses, isVolatile);
  if (!read) return undefined;
  const message = `WGSL cannot express the Volatile accesses to '${nameAt(accesses, read)}', so they may be merged or moved`;
  return { guarantee: "volatile", message, span: read.span };
}

/** Across a barrier, all of WGSL's memory is coherent within a workgroup. What is left is a loop that waits for a write. */
function coherentLoss(tree: Tree, accesses: Accesses): Loss | undefined {
  const isChosen = ({ variable }: Part): boolean =>
    !!variable.sharing?.coherent && memoryOf(variable) !== Semantics.Workgroup;
  const read = watchingRead(tree, accesses, isChosen);
  if (!read) return undefined;
  const message = `WGSL cannot express the Coherent memory '${nameAt(accesses, read)}', which a loop watches for another invocation's write`;
  return { guarantee: "coherent", message, span: read.span };
}

/** WebGPU does not run a shader that can write to memory which another of its bindings holds too. */
function aliasingLoss(tree: Tree, accesses: Accesses): Loss | undefined {
  const writes = new Map(
    [...accesses.values()].flatMap(({ node, parts, writes }) =>
      writes ? parts.map(({ variable }) => [variable, node] as const) : [],
    ),
  );
  for (const group of aliasGroupsOf(tree)) {
    const written = group.find((each) => writes.has(each.symbol));
    if (!written) continue;
    const other = group[group[0] === written ? 1 : 0];
    const why =
      other.binding === written.binding && other.group === written.group
        ? "at the same binding"
        : "as both are Aliased";
    const message = `WGSL cannot express a write to '${written.name}', which may alias '${other.name}' ${why}`;
    return { guarantee: "aliasing", message, span: (writes.get(written.symbol) as Node).span };
  }
  return undefined;
}

const isQualified = ({ symbol }: Global): boolean => isCoherent(symbol) || !!symbol.sharing?.aliased;

/**
 * WGSL has no volatile, coherent or aliased memory. A shader whose results can depend on one of these is refused, unless
 * `relax` has "volatile", "coherent" or "aliasing". This changes nothing.
 *
 * Accepts: `coherent buffer B { uint data[]; }; … data[i] = x; memoryBarrierBuffer(); barrier(); y = data[j];`
 * Rejects: `volatile buffer B { uint ready; }; … while (ready == 0u) {}`
 */
export const checkSharing = definePass({
  name: "check-sharing",
  summary: "Refuses a shader whose results can depend on Volatile, Coherent or aliased memory",
  requires: [...EXTENSION_FACTS, "pointer-let", "pointer-argument"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!tree.globals.some(isQualified)) return tree;
    const live = liveCodeOf(tree);
    const accesses = sharedAccessesOf(live, new Parts());
    // WebGPU judges a binding by its declaration, so a write that never runs still counts.
    const aliasing = aliasingLoss(tree, live === tree ? accesses : sharedAccessesOf(tree, new Parts()));
    for (const loss of [volatileLoss(live, accesses), coherentLoss(live, accesses), aliasing]) {
      if (loss) lose(tree, loss, context);
    }
    return tree;
  },
});
