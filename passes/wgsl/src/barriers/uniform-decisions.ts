import {
  type Block,
  Builder,
  type Expression,
  JUMPS,
  Jump,
  mapFunctions,
  mapShared,
  type Node,
  type Tree,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { hiddenAgreements } from "./agreement.ts";
import { Relays } from "./uniform-reads.ts";

/** The nodes that have a barrier in them, or in a function that they call. */
function waitingNodes({ functions }: Tree): Set<unknown> {
  const waiting = new Set<unknown>();
  const visit = (node: Node): boolean => {
    const waits =
      (node.args as readonly Node[]).filter(visit).length > 0 ||
      (node.kind === "builtin" ? node.op.row.collective === "barrier" : node.kind === "call" && waiting.has(node.op));
    if (waits) waiting.add(node);
    return waits;
  };
  for (const { symbol, body } of functions) if (visit(body)) waiting.add(symbol);
  return waiting;
}

/** The nodes that have a barrier in them, or a jump that may skip one. */
function nodesBeforeBarriers(tree: Tree): Set<Node> {
  const waiting = waitingNodes(tree);
  const found = new Set<Node>();
  const visit = (node: Node, skipping: number): number => {
    const caught = node.kind === "loop" ? Jump.Break | Jump.Continue : node.kind === "switch" ? Jump.Break : 0;
    const inner = waiting.has(node) ? skipping | caught : skipping & ~caught;
    const own = (JUMPS[node.kind] ?? 0) & skipping;
    const jumps = (node.args as readonly Node[]).reduce((all, arg) => all | visit(arg, inner), own) & ~caught;
    if (jumps || waiting.has(node)) found.add(node);
    return jumps;
  };
  for (const { body } of tree.functions) if (waiting.has(body)) visit(body, Jump.Return);
  return found;
}

/**
 * Passes through workgroup memory each condition of a barrier that is uniform in a way that WGSL cannot see. All the
 * invocations come to it with the same value, so waiting there changes no result.
 *
 * Before: `@workgroup_size(64) … if global_id.y >= rows { return; } workgroupBarrier();`
 * After:  `@workgroup_size(64) … if as_uniform(u32(global_id.y >= rows)) != 0u { return; } workgroupBarrier();`
 */
export function withUniformDecisions(tree: Tree): Tree {
  const hidden = hiddenAgreements(tree);
  if (hidden.size === 0) return tree;
  const deciding = nodesBeforeBarriers(tree);
  const relays = new Relays();
  const b = new Builder();
  const visit = (original: Node): Node => {
    if (!deciding.has(original)) return original;
    const args = mapShared<Node>(original.args, visit);
    if (!hidden.has(original)) return args === original.args ? original : withArgs(original, args);
    b.span = args[0].span;
    return withArgs(original, [relays.call(b, args[0] as Expression), ...args.slice(1)]);
  };
  return relays.addedTo(mapFunctions(tree, (fn) => withBody(fn, visit(fn.body) as Block)));
}
