import { type Layout, numbersLayout, type ScalarName, scalarIn } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import type { Place } from "../operations/places.ts";
import type { Instruction, SpirvModule } from "./module.ts";

/** What the code for an instruction can ask about its operands. */
export interface Context {
  readonly asm: Assembler;
  readonly module: SpirvModule;
  operand(id: number): Operand;
  place(id: number): Place;
  literal(id: number): number;
  layoutOf(type: number): Layout;
}

/** Emits an instruction of one family and gives the first register of its result. Nothing if it is of another. */
export type Family = (context: Context, instruction: Instruction) => number | undefined;

/** In SPIR-V the opcode says whether an integer is signed, whatever its type says. */
export const readAs = ({ at, layout }: Operand, scalar: ScalarName): Operand => ({
  at,
  layout: numbersLayout(scalar, layout.scalars),
});

/** Some of the components of a vector. */
export function components({ at, layout }: Operand, first: number, count: number): Operand {
  return { at: at + first, layout: numbersLayout(scalarIn(layout), count) };
}
