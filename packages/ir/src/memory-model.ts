/** What a shader can promise about memory that invocations share. */

import type { Access } from "./types/type.ts";

/** Sets of invocations, from the narrowest to the widest. */
export const MEMORY_SCOPES = ["invocation", "subgroup", "workgroup", "queue-family", "device"] as const;

export type MemoryScope = (typeof MEMORY_SCOPES)[number];

export const isWiderThan = (scope: MemoryScope, other: MemoryScope): boolean =>
  MEMORY_SCOPES.indexOf(scope) > MEMORY_SCOPES.indexOf(other);

/** Bits that say which accesses an atomic or a barrier orders, and how. They are numbered as in SPIR-V. */
export const Semantics = {
  Acquire: 0x2,
  Release: 0x4,
  AcquireRelease: 0x8,
  Storage: 0x40,
  Workgroup: 0x100,
  Texture: 0x800,
  AnyMemory: 0x40 | 0x100 | 0x800,
} as const;

/** How an atomic or a barrier orders memory, where that is not how the plain builtins do. */
export interface Ordering {
  /** The invocations that it can synchronize with. */
  readonly scope: MemoryScope;
  readonly semantics: number;
  /** For a compare-exchange, its semantics if the values differ. */
  readonly onFailure?: number;
}

/** How a buffer, a texture or a workgroup variable is shared. What is said of a part or an access holds for it all. */
export interface Sharing {
  /** Each access reaches memory that this scope's invocations all see. */
  readonly coherent?: MemoryScope;
  /** In a memory model where accesses are private unless marked: barriers order its accesses. */
  readonly nonPrivate?: boolean;
  /** No access may be removed, merged or moved past another. */
  readonly volatile?: boolean;
  /**
   * It can change even if it is only read, through a variable at the same binding, or through any that is marked so.
   */
  readonly aliased?: "binding" | "marked";
  /** For a storage texture: what its declaration allows, where its type has only what the code needs. */
  readonly access?: Access;
}
