import { conversionRange, type Rounding, roundedToF16 } from "@nanoshade/ir";
import { type Layout, scalarIn } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { narrowHalf, widenHalf } from "../machine/lane.ts";
import { eachComponent, isFloat, SCALAR_TYPES } from "./arithmetic.ts";

/** A float that no integer of the type is near is clamped if `guarded`, and otherwise traps. */
export function convert(asm: Assembler, result: Layout, operand: Operand, guarded: boolean): number {
  const from = scalarIn(operand.layout);
  const to = scalarIn(result);
  if (to === "bool") return eachComponent(asm, result, [operand], (_, value) => value !== 0);
  if (from === to || (!isFloat(from) && !isFloat(to))) return operand.at;
  if (isFloat(to)) return eachComponent(asm, result, [operand], (_, value) => value);
  if (guarded) {
    const [low, high] = conversionRange(SCALAR_TYPES[from], SCALAR_TYPES[to]);
    // A NaN gives the lower bound, as it does in our SPIR-V.
    return eachComponent(asm, result, [operand], (_, value) => (value >= low ? Math.min(value, high) : low));
  }
  const [below, above] = to === "u32" ? [-1, 2 ** 32] : [-(2 ** 31) - 1, 2 ** 31];
  return eachComponent(asm, result, [operand], (_, value) => value, {
    trap: (_, value) => !(value > below && value < above) && `${value} is converted to ${to}, which cannot hold it`,
  });
}

/** A conversion to f16 that rounds as it is told. */
export const convertRounding = (asm: Assembler, result: Layout, operand: Operand, rounding: Rounding): number =>
  eachComponent(asm, result, [operand], (_, value) => roundedToF16(value, rounding));

export function bitcast(asm: Assembler, result: Layout, { at, layout }: Operand): number {
  if (result.scalars === layout.scalars) return at;
  const to = asm.allocate(result.scalars);
  const splits = result.scalars > layout.scalars;
  asm.step(
    ({ ints, unset }) => {
      for (let i = 0; i < result.scalars; i++) {
        if (splits) {
          ints[to + i] = widenHalf((ints[at + (i >> 1)] >>> (16 * (i & 1))) & 0xffff);
          unset[to + i] = unset[at + (i >> 1)];
        } else {
          ints[to + i] = narrowHalf(ints[at + 2 * i]) | (narrowHalf(ints[at + 2 * i + 1]) << 16);
          unset[to + i] = unset[at + 2 * i] | unset[at + 2 * i + 1];
        }
      }
    },
    result.scalars,
    { kind: "whole", name: "bitcast", operands: [{ at, layout }], result: { at: to, layout: result } },
  );
  return to;
}
