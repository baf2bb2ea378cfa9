import { Semantics } from "@nanoshade/ir";
import type { Assembler } from "../machine/assembler.ts";
import { ZERO } from "../machine/code.ts";
import { Ordered } from "../machine/races.ts";

/** A barrier with SPIR-V's memory semantics. `waiting` is the invocations that wait for each other there, if any do. */
export function barrier(asm: Assembler, semantics: number, waiting: "workgroup" | "subgroup" | undefined): number {
  const orders =
    (semantics & Semantics.Workgroup && Ordered.workgroup) |
    (semantics & Semantics.Storage && Ordered.storage) |
    (semantics & Semantics.Texture && Ordered.texture);
  if (waiting === "workgroup") asm.meet({ scope: waiting, orders });
  else if (waiting) asm.meet({ scope: waiting, act: (_, { clock }) => clock.barrier(orders) });
  else asm.step((_, { clock }) => clock.fence(orders));
  return ZERO;
}
