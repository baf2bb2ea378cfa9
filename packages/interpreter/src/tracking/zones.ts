/** What a branch decides: all that the code may do between it and the place where its paths meet again. */

import { SCALAR_LAYOUTS } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { Code, INSTRUCTION_LENGTH, ZERO } from "../machine/code.ts";
import type { Address } from "../machine/flow.ts";

/** Stands for the end of a function, as a position in the code. */
export const RETURNED = Infinity;

export interface Zone {
  /** The number of the instruction at which it ends. */
  readonly end: number;
  /** Each is a first register and a count. */
  readonly registers: (readonly [number, number])[];
  readonly stores: Address[];
  /** The registers that name the textures that it stores to. */
  readonly textures: number[];
  readonly meetings: number[];
  loads: boolean;
  discards: boolean;
}

const fieldsOf = ({ code }: Assembler, instruction: number): Int32Array =>
  code.subarray(instruction * INSTRUCTION_LENGTH, (instruction + 1) * INSTRUCTION_LENGTH);

function successors(asm: Assembler, instruction: number): number[] {
  const [code, d, a, b] = fieldsOf(asm, instruction);
  const marked = (label: number): number => asm.labels[label] / INSTRUCTION_LENGTH;
  if (code === Code.Jump || code === Code.Repeat) return [marked(d)];
  if (code === Code.Branch) return [d, b].map(marked);
  if (code === Code.Switch) return [d, ...asm.tables[b].values()].map(marked);
  const ends = code === Code.Return || (code === Code.Discard && a === 1) || instruction + 1 === asm.origins.length;
  return [ends ? RETURNED : instruction + 1];
}

/** The variables that a store through a computed address may change. */
export const targetsOf = (asm: Assembler, instruction: number): readonly Operand[] => {
  const variable = asm.indexedVariables.get(instruction);
  return variable ? [variable] : asm.passedVariables;
};

export const wordAt = (region: number, base: number, offset: number): Address => ({
  region,
  base,
  offset,
  layout: SCALAR_LAYOUTS.u32,
});

function addEffects(zone: Zone, asm: Assembler, instruction: number): void {
  const [code, d, a, b, c] = fieldsOf(asm, instruction);
  const sets = ({ at, layout }: Operand): number => zone.registers.push([at, layout.scalars]);
  zone.loads ||= code === Code.Load;
  zone.discards ||= code === Code.Discard;
  if (code === Code.CopyTo && a !== ZERO) targetsOf(asm, instruction).forEach(sets);
  else if (code === Code.CopyFrom || code === Code.CopyTo || code === Code.Clear) zone.registers.push([d, c]);
  else if (code <= Code.Load) zone.registers.push([d, 1]);
  else if (code === Code.Store) zone.stores.push(wordAt(a, b, c));
  else if (code === Code.Meet) zone.meetings.push(d);
  const flow = asm.flows.get(instruction);
  if (!flow) return;
  if ("result" in flow && flow.result) sets(flow.result);
  zone.loads ||= flow.kind === "load" || flow.kind === "texel";
  if (flow.kind === "load") zone.registers.push([flow.at, flow.address.layout.scalars]);
  if (flow.kind === "atomic") zone.registers.push([flow.old, 1]);
  if (flow.kind === "store" || flow.kind === "atomic") zone.stores.push(flow.address);
  if (flow.kind === "texel" && flow.stored.length > 0) zone.textures.push(flow.texture);
}

function zoneOver(asm: Assembler, instructions: Iterable<number>, end: number): Zone {
  const zone: Zone = { end, registers: [], stores: [], textures: [], meetings: [], loads: false, discards: false };
  for (const instruction of instructions) addEffects(zone, asm, instruction);
  return zone;
}

/** All that an invocation may ever do. */
export const wholeProgram = (asm: Assembler): Zone => zoneOver(asm, asm.origins.keys(), RETURNED);

/** Code is laid out in structured order, so following the path that is furthest behind leads to where all meet. */
export function zoneOf(asm: Assembler, branch: number): Zone {
  const inside = new Set([branch]);
  const pending = new Set(successors(asm, branch));
  while (pending.size > 1) {
    const next = Math.min(...pending);
    pending.delete(next);
    inside.add(next);
    for (const successor of successors(asm, next)) if (!inside.has(successor)) pending.add(successor);
  }
  const called = new Set<number>();
  const enter = (instruction: number): void => {
    const [code, label] = fieldsOf(asm, instruction);
    if (code === Code.Call) called.add(asm.labels[label] / INSTRUCTION_LENGTH);
  };
  inside.forEach(enter);
  for (const instruction of called) {
    enter(instruction);
    for (const successor of successors(asm, instruction)) if (successor !== RETURNED) called.add(successor);
  }
  const [end = RETURNED] = pending;
  return zoneOver(asm, [...inside, ...called], end);
}
