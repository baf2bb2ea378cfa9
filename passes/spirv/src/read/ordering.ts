/** The scopes and the memory semantics of atomics, barriers and accesses. */

import { type MemoryScope, Semantics } from "@nanoshade/ir";
import { MemorySemantics, Scope } from "@nanoshade/spirv-format";
import type { Lifter } from "./lifter.ts";

const SCOPES: Readonly<Record<number, MemoryScope>> = {
  [Scope.Invocation]: "invocation",
  [Scope.Subgroup]: "subgroup",
  [Scope.Workgroup]: "workgroup",
  [Scope.QueueFamily]: "queue-family",
  [Scope.Device]: "device",
};

export const NEEDS_VULKAN_MODEL = "it has an operand that needs the Vulkan memory model";

export function scopeAt(r: Lifter, position: number): MemoryScope {
  const scope = r.known(position, "a scope");
  r.requireAccepted("Scope", scope);
  if (scope === Scope.QueueFamily && !r.hasVulkanMemoryModel) throw r.malformed(NEEDS_VULKAN_MODEL);
  return SCOPES[scope];
}

/** The sides of itself that an instruction can order. A load can only acquire, and a store only release. */
export const Sides = { Acquire: 1, Release: 2, Both: 3 } as const;

const ORDERS = [0, MemorySemantics.Acquire, MemorySemantics.Release, MemorySemantics.AcquireRelease];
const BOTH_ORDERS = MemorySemantics.AcquireRelease | MemorySemantics.SequentiallyConsistent;
const ANY_ORDER = MemorySemantics.Acquire | MemorySemantics.Release | BOTH_ORDERS;
const VULKAN_MODEL_ONLY = MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible | MemorySemantics.Volatile;

export const sidesOf = (semantics: number): number =>
  (semantics & (MemorySemantics.Acquire | BOTH_ORDERS) ? Sides.Acquire : 0) |
  (semantics & (MemorySemantics.Release | BOTH_ORDERS) ? Sides.Release : 0);

export function semanticsAt(r: Lifter, position: number): number {
  const semantics = r.known(position, "memory semantics");
  r.requireAcceptedBits("MemorySemantics", semantics);
  if (semantics & VULKAN_MODEL_ONLY && !r.hasVulkanMemoryModel) throw r.malformed(NEEDS_VULKAN_MODEL);
  return semantics;
}

/**
 * The same semantics for these sides, in the one form that Vulkan allows today. It takes sequential consistency for
 * acquire and release, and an order of no memory, or within no more than the invocation, for none.
 */
export function normalized(semantics: number, sides: number, scope: MemoryScope): number {
  const isOrdering = sides !== 0 && (semantics & Semantics.AnyMemory) !== 0 && scope !== "invocation";
  if (!isOrdering) return semantics & MemorySemantics.Volatile;
  const idle =
    (sides & Sides.Release ? 0 : MemorySemantics.MakeAvailable) |
    (sides & Sides.Acquire ? 0 : MemorySemantics.MakeVisible);
  return (semantics & ~(ANY_ORDER | idle | MemorySemantics.OutputMemory)) | ORDERS[sides];
}
