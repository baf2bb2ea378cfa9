import type { Assembler } from "../machine/assembler.ts";
import { ZERO } from "../machine/code.ts";
import type { AtomicUse } from "../machine/contention.ts";
import { Access } from "../machine/races.ts";
import type { Place } from "./places.ts";

/** The new word from the old one and the operands, all read as signed. Nothing leaves it as it is. */
export type Update = (old: number, value: number, expected: number) => number | undefined;

export const UPDATES = {
  load: () => undefined,
  // Kept apart from `exchange`, since it gives no value that a helper invocation could use.
  store: (_, value) => value,
  exchange: (_, value) => value,
  compareExchange: (old, value, expected) => (old === expected ? value : undefined),
  add: (old, value) => old + value,
  subtract: (old, value) => old - value,
  signedMin: (old, value) => Math.min(old, value),
  signedMax: (old, value) => Math.max(old, value),
  unsignedMin: (old, value) => Math.min(old >>> 0, value >>> 0),
  unsignedMax: (old, value) => Math.max(old >>> 0, value >>> 0),
  and: (old, value) => old & value,
  or: (old, value) => old | value,
  xor: (old, value) => old ^ value,
} satisfies Record<string, Update>;

export function useOf(update: Update, value: number): AtomicUse {
  const overwrites = update === UPDATES.store || update === UPDATES.exchange;
  const reads = update !== UPDATES.store;
  if (update === UPDATES.load) return { reads, overwrites, family: undefined };
  // Whether an exchange takes place depends on the order, so each is a family of its own.
  if (update === UPDATES.compareExchange) return { reads, overwrites, family: Symbol() };
  return { reads, overwrites, family: overwrites ? value : update === UPDATES.subtract ? UPDATES.add : update };
}

/** Gives the register of the old value. `value` and `expected` are registers. */
export function atomic(asm: Assembler, place: Place, update: Update, value = ZERO, expected = ZERO): number {
  const { region, base, offset } = place;
  const old = asm.allocate(1);
  const next = asm.allocate(1);
  const ignoresOld = update === UPDATES.store || update === UPDATES.exchange;
  asm.step(
    (lane, machine) => {
      const { ints, unset } = lane;
      const memory = machine.regions[ints[region]];
      const address = ints[base] + offset;
      memory.load(machine, lane, old, address, 4, Access.atomicRead);
      memory.races?.noteAtomic(machine, lane, address >> 1, useOf(update, ints[value]));
      if (lane.helper && update !== UPDATES.store)
        machine.report("inactive-invocation", "a helper invocation uses an atomic");
      if (update === UPDATES.compareExchange && unset[old] | unset[expected]) machine.trapUnset("decides an exchange");
      const updated = update(ints[old], ints[value], ints[expected]);
      if (updated === undefined) return;
      lane.write(next, "i32", updated, unset[value] | (ignoresOld ? 0 : unset[old]));
      memory.store(machine, lane, next, address, 4, Access.atomicWrite);
    },
    1,
    { kind: "atomic", address: place, operands: update === UPDATES.load ? [] : [value, expected], old },
  );
  return old;
}
