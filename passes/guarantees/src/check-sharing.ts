import type { Global } from "@nanoshade/ir";
import {
  aliasGroupsOf,
  definePass,
  Has,
  type Loss,
  lose,
  type Node,
  type Ordering,
  type RelaxOption,
  Semantics,
  type Tree,
  walkWhere,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { memoryOf, type SharedAccess, sharedAccessesOf } from "./support/accesses.ts";
import { orderingAt, waits } from "./support/barriers.ts";
import { nameOfPart, type Part } from "./support/parts.ts";
import { ValueFlow } from "./support/value-flow.ts";

type Accesses = readonly SharedAccess[];

function byPart(accesses: Accesses): Map<Part, SharedAccess[]> {
  const lists = new Map<Part, SharedAccess[]>();
  for (const access of accesses) {
    for (const part of access.parts) if (!lists.get(part)?.push(access)) lists.set(part, [access]);
  }
  return lists;
}

/** A compiler can merge a read of plain memory with another access, or move it out of a loop. One alone is safe. */
function volatileLoss(accesses: Accesses): Loss | undefined {
  for (const [part, all] of byPart(accesses.filter(({ isAtomic }) => !isAtomic))) {
    const read =
      part.variable.sharing?.volatile && all.find(({ reads, repeats }) => reads && (repeats || all.length > 1));
    if (!read) continue;
    const message = `WGSL cannot express the Volatile accesses to '${nameOfPart(part)}', so they may be merged or moved`;
    return { guarantee: "volatile", message, span: read.node.span };
  }
  return undefined;
}

/** The conditions under which a loop is left. */
function loopExits(node: Node, isInLoop: boolean, exits: Node[]): boolean {
  const leaving = (node.args as readonly Node[]).filter((arg) =>
    loopExits(arg, isInLoop || node.kind === "loop", exits),
  );
  if (!isInLoop) return false;
  if (node.kind === "break-if" || ((node.kind === "if" || node.kind === "switch") && leaving.length > 0))
    exits.push(node);
  return node.kind === "break" || node.kind === "return" || leaving.length > 0;
}

/**
 * Across a barrier that orders it, all of WGSL's memory is coherent. With no such barrier, what coherence can be for is
 * a loop that waits to see another invocation's write.
 */
function coherentLoss(tree: Tree, flow: ValueFlow, accesses: Accesses): Loss | undefined {
  const exits: Node[] = [];
  let ordered: number = Semantics.Workgroup;
  for (const { body } of tree.functions) {
    loopExits(body, false, exits);
    walkWhere(body, Has.Collective, (node) => {
      if (waits(node)) ordered |= (orderingAt(node) as Ordering).semantics;
    });
  }
  const deciding = flow.before(exits);
  for (const [part, all] of byPart(accesses)) {
    if (!part.variable.sharing?.coherent || memoryOf(part.variable) & ordered || !all.some(({ writes }) => writes))
      continue;
    const poll = all.find(
      ({ node, reads, isAtomic, isInLoop }) => reads && !isAtomic && isInLoop && deciding.has(node),
    );
    if (!poll) continue;
    const message = `WGSL cannot express the Coherent memory '${nameOfPart(part)}', which a loop watches for another invocation's write`;
    return { guarantee: "coherent", message, span: poll.node.span };
  }
  return undefined;
}

/** WebGPU does not run a shader that can write to memory which another of its bindings holds too. */
function aliasingLoss(tree: Tree, accesses: Accesses): Loss | undefined {
  const writes = new Map(
    accesses.flatMap(({ node, parts, writes }) =>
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

const isQualified = ({ symbol: { sharing } }: Global): boolean =>
  !!(sharing?.volatile || sharing?.coherent || sharing?.aliased);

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
  requires: ["pointer-let", "pointer-argument"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!tree.globals.some(isQualified)) return tree;
    const flow = new ValueFlow(tree, true);
    const accesses = [...sharedAccessesOf(tree, flow.parts).values()];
    for (const loss of [volatileLoss(accesses), coherentLoss(tree, flow, accesses), aliasingLoss(tree, accesses)]) {
      if (loss) lose(tree, loss, context);
    }
    return tree;
  },
});
