/** Pointers. As much of an address as possible is worked out while compiling. */
import {
  forEachScalar,
  type Layout,
  type ListLayout,
  lengthIn,
  partLayout,
  partPosition,
  SCALAR_LAYOUTS,
} from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { Code, ZERO } from "../machine/code.ts";
import type { Step } from "../machine/machine.ts";

/** Stands for the region of what only one invocation can see. Its addresses count registers, not bytes. */
export const REGISTERS = -1;

/** A pointer that is passed or chosen at run time takes three registers: its region, its address and its end. */
export const POINTER_SCALARS = 3;

export interface Place {
  /** The register that holds the number of its region, or `REGISTERS`. */
  readonly region: number;
  /** The address is the value of the register `base`, plus `offset`. */
  readonly base: number;
  readonly offset: number;
  /** A register with the address at which a view of a buffer ends, or with 0 for the end of the region. */
  readonly end: number;
  readonly layout: Layout;
  /** The variable in registers that it lies in, unless it was passed as a pointer. */
  readonly variable?: Operand;
}

export const wordIn = (at: number): Operand => ({ at, layout: SCALAR_LAYOUTS.u32 });

export const inRegisters = ({ at, layout }: Operand): Place => ({
  region: REGISTERS,
  base: ZERO,
  offset: at,
  end: ZERO,
  layout,
  variable: { at, layout },
});

export const inRegion = (asm: Assembler, holding: number, layout: Layout): Place => ({
  region: asm.constant(holding),
  base: ZERO,
  offset: 0,
  end: ZERO,
  layout,
});

export const partOf = ({ at, layout }: Operand, index: number): Operand => ({
  at: at + partPosition(layout, index),
  layout: partLayout(layout, index),
});

/** A member, or an element that is known to be in bounds. */
export function partPlace({ region, base, offset, end, layout, variable }: Place, index: number): Place {
  let distance = partPosition(layout, index);
  if (region !== REGISTERS) {
    distance = layout.kind === "struct" ? layout.members[index].offset : index * (layout as ListLayout).stride;
  }
  return { region, base, offset: offset + distance, end, layout: partLayout(layout, index), variable };
}

/** A register with the number of elements. */
export function lengthOf(asm: Assembler, { region, base, offset, end, layout }: Place): number {
  const list = layout as ListLayout;
  if (list.count > 0) return asm.constant(list.count);
  const length = asm.allocate(1);
  const measure: Step = ({ ints }, { regions }) => {
    ints[length] = lengthIn(list, (ints[end] || regions[ints[region]].bytes.length) - ints[base] - offset);
  };
  if (base === ZERO && end === ZERO && asm.isConstant(region)) asm.preludes.push(measure);
  else {
    const operands = [region, base, end].map(wordIn);
    asm.step(measure, 1, { kind: "whole", name: "arrayLength", operands, result: wordIn(length) });
  }
  return length;
}

/** An index out of bounds is clamped and reported if `guarded`, and otherwise traps. */
export function elementPlace(asm: Assembler, place: Place, index: number, guarded: boolean): Place {
  const { region, offset, end, variable } = place;
  const { element, stride } = place.layout as ListLayout;
  const step = region === REGISTERS ? element.scalars : stride;
  const distance = asm.compute(guarded ? Code.GuardedIndex : Code.Index, index, lengthOf(asm, place), step);
  const base = place.base === ZERO ? distance : asm.compute(Code.Add, place.base, distance);
  return { region, base, offset, end, layout: element, variable };
}

/** Up to this many scalars get an instruction each. */
const UNROLLED = 16;

function transfer(asm: Assembler, place: Place, at: number, action: "load" | "store"): void {
  const { region, base, offset, layout } = place;
  const words: number[] = [];
  if (layout.scalars <= UNROLLED) {
    forEachScalar(layout, 0, (scalar, distance) => scalar === "f16" || words.push(distance));
  }
  if (words.length === layout.scalars) {
    const code = action === "load" ? Code.Load : Code.Store;
    for (let i = 0; i < words.length; i++) asm.emit(code, at + i, region, base, offset + words[i]);
    return;
  }
  asm.step(
    (lane, machine) => {
      const memory = machine.regions[lane.ints[region]];
      const start = lane.ints[base] + offset;
      let next = at;
      forEachScalar(layout, 0, (scalar, distance) => {
        memory[action](machine, lane, next++, start + distance, SCALAR_LAYOUTS[scalar].size);
      });
    },
    layout.scalars,
    { kind: action, address: place, at },
  );
}

export function load(asm: Assembler, place: Place): number {
  const { scalars } = place.layout;
  const at = asm.allocate(scalars);
  if (place.region !== REGISTERS) transfer(asm, place, at, "load");
  else if (place.base === ZERO) asm.move(at, place.offset, scalars);
  else asm.emit(Code.CopyFrom, at, place.base, place.offset, scalars);
  return at;
}

/** Leaves padding as it is. */
export function store(asm: Assembler, place: Place, value: number): void {
  if (place.region !== REGISTERS) transfer(asm, place, value, "store");
  else if (place.base === ZERO) asm.move(place.offset, value, place.layout.scalars);
  else {
    if (place.variable) asm.indexedVariables.set(asm.origins.length, place.variable);
    asm.emit(Code.CopyTo, place.offset, place.base, value, place.layout.scalars);
  }
}

export function packPointer(asm: Assembler, { region, base, offset, end, variable }: Place): number {
  if (variable) asm.passedVariables.push(variable);
  const at = asm.allocate(POINTER_SCALARS);
  asm.move(at, region === REGISTERS ? ZERO : region, 1);
  asm.emit(Code.Add, at + 1, base, asm.constant(offset));
  asm.move(at + 2, end, 1);
  return at;
}

export function unpackPointer(at: number, isShared: boolean, layout: Layout): Place {
  return { region: isShared ? at : REGISTERS, base: at + 1, offset: 0, end: at + 2, layout };
}

/** Lays values end to end in new registers. */
export function concatenate(asm: Assembler, parts: readonly Operand[]): number {
  const start = asm.registers;
  for (const { at, layout } of parts) asm.snapshot(at, layout.scalars);
  return start;
}

/** Copies single registers to a run of new ones. */
export function gather(asm: Assembler, registers: readonly number[]): number {
  const start = asm.registers;
  for (const at of registers) asm.snapshot(at, 1);
  return start;
}
