import { neededGuard } from "../builtins/guards.ts";
import { Has } from "../tree/features.ts";
import { inNodes, withBit } from "./rows.ts";

const needing = (guard: ReturnType<typeof neededGuard>, description: string, removedBy: string) =>
  inNodes(description, removedBy, Has.GuardedOperation, (node) => neededGuard(node) === guard);

// biome-ignore format: a table reads best with a row to a line
export const GUARDS = {
  "index-needs-guard": withBit("an index that may be out of bounds", "guard-indices", Has.GuardedIndex),
  "conversion-needs-guard": needing("conversion", "a float that may not fit the integer it is converted to", "guard-conversions"),
  "division-needs-guard": needing("division", "an integer division that may be by zero or overflow", "guard-division"),
  "shift-needs-guard": needing("shift", "a shift that may be by 32 places or more", "guard-shifts"),
  "bit-range-needs-guard": needing("bit-range", "a range of bits that may pass the end of its word", "guard-bit-ranges"),
  "bounds-order-needs-guard": needing("bounds-order", "a clamp or smoothstep whose bounds may be out of order", "guard-bounds-order"),
  "texel-needs-guard": needing("texel", "a texture access that may be out of range", "guard-texels"),
};
