import { FACTS, isWiderThan, type Node, type Ordering, orderingOf, Semantics, type Tree } from "@nanoshade/ir";
import { isCoherent } from "./accesses.ts";

const WORKGROUP_BARRIER: Ordering = { scope: "workgroup", semantics: Semantics.AcquireRelease | Semantics.Workgroup };

/** WGSL's barriers, each with the memory that it orders. */
export const WGSL_BARRIERS = [
  ["workgroupBarrier", Semantics.Workgroup],
  ["storageBarrier", Semantics.Storage],
  ["textureBarrier", Semantics.Texture],
] as const;

/** Whether the invocations of a workgroup wait for each other here. */
export const waits = (node: Node): boolean =>
  node.kind === "builtin" && node.op.row.collective === "barrier" && node.args.length === 0;

export const isFence = (node: Node): boolean => node.kind === "builtin" && node.op.name === "memoryBarrier";

/** Whether a module has fences, ordered atomics or coherent memory, none of which WGSL has. */
export const ordersMemory = (tree: Tree): boolean =>
  FACTS["memory-ordering"].holds(tree) || tree.globals.some(({ symbol }) => isCoherent(symbol));

/** How a node orders memory, if it does. */
export function orderingAt(node: Node): Ordering | undefined {
  const memory = node.kind === "builtin" ? WGSL_BARRIERS.find(([name]) => name === node.op.name)?.[1] : undefined;
  return memory ? { ...WORKGROUP_BARRIER, semantics: Semantics.AcquireRelease | memory } : orderingOf(node);
}

/** Whether a node orders buffers or textures beyond its workgroup. */
export function isDeviceWide(node: Node): boolean {
  const { scope = "invocation", semantics = 0 } = orderingAt(node) ?? {};
  return isWiderThan(scope, "workgroup") && (semantics & (Semantics.Storage | Semantics.Texture)) !== 0;
}
