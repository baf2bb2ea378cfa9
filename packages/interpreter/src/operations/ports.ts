import { type Layout, partLayout, partPosition, scalarIn } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import type { Port } from "../machine/executable.ts";

/** How a stage variable is wired. A structure's members add to what it says itself. */
export interface Wiring {
  readonly builtin?: string;
  readonly location?: number;
  readonly component?: number;
  readonly blendSource?: number;
  readonly flat?: boolean;
  readonly members?: readonly (Wiring | undefined)[];
}

const isSingle = ({ kind }: Layout): boolean => kind === "scalar" || kind === "vector";

/**
 * Adds a port for each builtin and each location that a variable covers, and gives the location after them. A matrix,
 * an array or a structure takes one location for each of its scalars and vectors.
 */
export function addPorts(ports: Port[], name: string, { at, layout }: Operand, wiring: Wiring, next = 0): number {
  const { builtin, component = 0, blendSource, flat = false } = wiring;
  let location = wiring.location ?? next;
  if (builtin !== undefined || isSingle(layout)) {
    const own = scalarIn(layout);
    // SPIR-V lets an integer builtin have either signedness.
    const scalar = builtin !== undefined && own === "i32" ? "u32" : own;
    const key = builtin ?? (blendSource ? `${location}.${blendSource}` : String(location));
    ports.push({ key, name, scalar, count: layout.scalars, component, flat: flat || own[0] !== "f", at });
    return builtin === undefined ? location + 1 : next;
  }
  const members = layout.kind === "struct" ? layout.members : undefined;
  for (let i = 0; i < (members?.length ?? layout.scalars / partLayout(layout, 0).scalars); i++) {
    const part = { at: at + partPosition(layout, i), layout: partLayout(layout, i) };
    const own = members ? wiring.members?.[i] : { members: wiring.members };
    const partWiring = { component, blendSource, ...own, flat: flat || own?.flat };
    location = addPorts(ports, members ? members[i].name : `${name}[${i}]`, part, partWiring, location);
  }
  return location;
}
