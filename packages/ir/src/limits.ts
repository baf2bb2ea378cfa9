import type { Expression } from "./tree/node.ts";
import type { Type } from "./types/type.ts";

export * from "./allowance.ts";

/**
 * Input past one of these is refused. They keep recursion within the stack, and a binary instruction within 65,535
 * words.
 */
export const LIMITS = {
  sourceLength: 64 * 1024 * 1024,
  /** Braces and `else if` clauses around a statement. */
  statementDepth: 255,
  /** Operators, calls, accesses and parentheses around an operand. */
  expressionDepth: 512,
  typeDepth: 255,
  typeBytes: 2 ** 32 - 1,
  members: 16_383,
  parameters: 255,
  /** Clauses of a switch and, in a binary, their selectors. */
  selectors: 16_383,
  /** Elements of an array outside the storage space. */
  arrayLength: 65_535,
  invocations: 2 ** 32 - 1,
  /** Parts that one value may be written out in. */
  expansion: 65_536,
} as const;

/** The greatest `@id` of an override. */
export const MAX_OVERRIDE_ID = 65535;

/** The most clip distances that a vertex shader can write. */
export const MAX_CLIP_DISTANCES = 8;

/** A type of no more bytes than two for each member that is allowed cannot have too many members or elements. */
export const mayBeTooLarge = ({ size, depth }: Type): boolean => size > 2 * LIMITS.members || depth > LIMITS.typeDepth;

/** What is wrong with the number of invocations in a workgroup, as far as its sizes are known. */
export function brokenGrid(sizes: readonly Expression[]): string | undefined {
  const total = sizes.reduce(
    (product, size) => product * (size.kind === "constant" ? (size.op.value as number) : 1),
    1,
  );
  return total > LIMITS.invocations ? `a workgroup can have at most ${LIMITS.invocations} invocations` : undefined;
}

/** How a type is too deep or too large, in words for a refusal. */
export function excessOf({ depth, size }: Type): string | undefined {
  if (depth > LIMITS.typeDepth) return `a type that nests more than ${LIMITS.typeDepth} deep`;
  return size > LIMITS.typeBytes ? `a type of more than ${LIMITS.typeBytes} bytes` : undefined;
}
