/**
 * The core instructions on numbers. This table is written from the SPIR-V specification and apart from the opcodes
 * in the builtin table, so that a wrong row there shows.
 */

import { type BuiltinName, builtinNamed, type Kernel, ROUNDINGS } from "@nanoshade/ir";
import { Decoration, Op } from "@nanoshade/spirv-format";
import { type Layout, numbersLayout, partLayout, type ScalarName, scalarIn } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { applyBuiltin, eachComponent, linearProduct, onWhole } from "../operations/arithmetic.ts";
import { bitcast, convert, convertRounding } from "../operations/conversions.ts";
import { badDivision } from "../operations/domains.ts";
import { concatenate, partOf } from "../operations/places.ts";
import { type Family, readAs } from "./context.ts";

/** A kernel, and how it reads each operand. The last reading holds for the rest; with none, the types decide. */
export type Meaning = readonly [BuiltinName, ...ScalarName[]];

// biome-ignore format: a table reads best with related rows on a line
const MEANINGS: Readonly<Record<number, Meaning | undefined>> = {
  [Op.FNegate]: ["-"], [Op.FAdd]: ["+"], [Op.FSub]: ["-"], [Op.FMul]: ["*"], [Op.FDiv]: ["/"],
  [Op.FRem]: ["%"], [Op.FMod]: ["modulo"], [Op.QuantizeToF16]: ["quantizeToF16"],
  [Op.VectorTimesScalar]: ["*"], [Op.MatrixTimesScalar]: ["*"], [Op.Dot]: ["dot"], [Op.Transpose]: ["transpose"],
  [Op.IsNan]: ["isNan"], [Op.IsInf]: ["isInf"],

  [Op.SNegate]: ["-", "i32"], [Op.IAdd]: ["+", "i32"], [Op.ISub]: ["-", "i32"], [Op.IMul]: ["*", "i32"],
  [Op.SDiv]: ["/", "i32"], [Op.UDiv]: ["/", "u32"], [Op.SRem]: ["%", "i32"], [Op.UMod]: ["%", "u32"],

  [Op.Not]: ["~", "u32"], [Op.BitwiseAnd]: ["&", "u32"], [Op.BitwiseOr]: ["|", "u32"], [Op.BitwiseXor]: ["^", "u32"],
  [Op.ShiftLeftLogical]: ["<<", "u32"], [Op.ShiftRightLogical]: [">>", "u32"],
  [Op.ShiftRightArithmetic]: [">>", "i32", "u32"],
  [Op.BitFieldInsert]: ["insertBits", "u32"], [Op.BitFieldUExtract]: ["extractBits", "u32"],
  [Op.BitFieldSExtract]: ["extractBits", "i32", "u32"],
  [Op.BitReverse]: ["reverseBits", "u32"], [Op.BitCount]: ["countOneBits", "u32"],

  [Op.LogicalNot]: ["!"], [Op.LogicalAnd]: ["&"], [Op.LogicalOr]: ["|"], [Op.Any]: ["any"], [Op.All]: ["all"],
  [Op.LogicalEqual]: ["=="], [Op.LogicalNotEqual]: ["!="], [Op.IEqual]: ["==", "u32"], [Op.INotEqual]: ["!=", "u32"],
  [Op.SLessThan]: ["<", "i32"], [Op.SLessThanEqual]: ["<=", "i32"],
  [Op.SGreaterThan]: [">", "i32"], [Op.SGreaterThanEqual]: [">=", "i32"],
  [Op.ULessThan]: ["<", "u32"], [Op.ULessThanEqual]: ["<=", "u32"],
  [Op.UGreaterThan]: [">", "u32"], [Op.UGreaterThanEqual]: [">=", "u32"],
  [Op.FOrdEqual]: ["=="], [Op.FUnordNotEqual]: ["!="],
  [Op.FOrdLessThan]: ["<"], [Op.FOrdLessThanEqual]: ["<="], [Op.FOrdGreaterThan]: [">"], [Op.FOrdGreaterThanEqual]: [">="],
};

/** The comparisons that WGSL has no operator for. */
const COMPARISONS: Readonly<Record<number, Kernel | undefined>> = {
  [Op.FOrdNotEqual]: (_, a, b) => a < b || a > b,
  [Op.FUnordEqual]: (_, a, b) => !(a < b || a > b),
  [Op.FUnordLessThan]: (_, a, b) => !(a >= b),
  [Op.FUnordLessThanEqual]: (_, a, b) => !(a > b),
  [Op.FUnordGreaterThan]: (_, a, b) => !(a <= b),
  [Op.FUnordGreaterThanEqual]: (_, a, b) => !(a < b),
};

/** Whether each operand of an integer dot product is signed. */
const DOT_PRODUCTS: Readonly<Record<number, readonly [boolean, boolean] | undefined>> = {
  [Op.SDot]: [true, true],
  [Op.UDot]: [false, false],
  [Op.SUDot]: [true, false],
  [Op.SDotAccSat]: [true, true],
  [Op.UDotAccSat]: [false, false],
  [Op.SUDotAccSat]: [true, false],
};

/** Nothing in SPIR-V is guarded. */
export function applyMeaning(
  asm: Assembler,
  [name, ...readings]: Meaning,
  result: Layout,
  operands: readonly Operand[],
): number {
  const read = operands.map((operand, i) => {
    const scalar = readings[i] ?? readings.at(-1);
    return scalar ? readAs(operand, scalar) : operand;
  });
  return applyBuiltin(asm, builtinNamed(name, operands.length).unguarded, result, read);
}

/** The low word of a result, and then its carry or its high word. */
function extended(asm: Assembler, opcode: number, layout: Layout, operands: readonly Operand[]): number {
  const apply = (meaning: Meaning, from = operands): Operand => ({
    at: applyMeaning(asm, meaning, layout, from),
    layout,
  });
  const low = apply([opcode === Op.IAddCarry ? "+" : opcode === Op.ISubBorrow ? "-" : "*", "u32"]);
  if (opcode === Op.IAddCarry) return concatenate(asm, [low, apply(["<", "u32"], [low, operands[0]])]);
  if (opcode === Op.ISubBorrow) return concatenate(asm, [low, apply(["<", "u32"])]);
  return concatenate(asm, [low, apply(["multiplyHigh", opcode === Op.SMulExtended ? "i32" : "u32"])]);
}

function integerDot(asm: Assembler, signs: readonly boolean[], result: Layout, operands: readonly Operand[]): number {
  const read = operands.map((operand, i) => {
    const scalar = signs[i % 2] ? "i32" : "u32";
    if (i === 2 || operand.layout.scalars > 1) return readAs(operand, scalar);
    const layout = numbersLayout(scalar, 4);
    return { at: applyMeaning(asm, [signs[i] ? "unpack4xI8" : "unpack4xU8", "u32"], layout, [operand]), layout };
  });
  const [least, greatest] = signs[0] ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
  return onWhole(asm, result, read, (_, a: number[], b: number[], accumulator: number | undefined) => {
    const sum = a.reduce((total, factor, i) => total + BigInt(factor) * BigInt(b[i]), 0n);
    if (accumulator === undefined) return Number(BigInt.asIntN(32, sum));
    return Math.min(Math.max(Number(sum) + accumulator, least), greatest);
  });
}

export const arithmetic: Family = (context, { opcode, id, type, args }) => {
  const { asm } = context;
  const operands = (count?: number): Operand[] => args.slice(0, count).map((arg) => context.operand(arg));
  if (!type) return undefined;
  const result = context.layoutOf(type);
  const meaning = MEANINGS[opcode];
  if (meaning) return applyMeaning(asm, meaning, result, operands());
  const comparison = COMPARISONS[opcode];
  if (comparison) return eachComponent(asm, result, operands(), comparison, { name: "==" });
  const signs = DOT_PRODUCTS[opcode];
  if (signs) return integerDot(asm, signs, result, operands(opcode >= Op.SDotAccSat ? 3 : 2));
  switch (opcode) {
    case Op.SMod: {
      const signed = operands().map((operand) => readAs(operand, "i32"));
      return eachComponent(asm, result, signed, builtinNamed("modulo").row.kernel as Kernel, { trap: badDivision });
    }
    case Op.VectorTimesMatrix:
    case Op.MatrixTimesVector:
    case Op.MatrixTimesMatrix:
      return linearProduct(asm, result, context.operand(args[0]), context.operand(args[1]));
    case Op.OuterProduct: {
      const [column, row] = operands();
      const columns = Array.from({ length: row.layout.scalars }, (_, i) => ({
        at: applyMeaning(asm, ["*"], column.layout, [column, partOf(row, i)]),
        layout: column.layout,
      }));
      return concatenate(asm, columns);
    }
    case Op.IAddCarry:
    case Op.ISubBorrow:
    case Op.UMulExtended:
    case Op.SMulExtended:
      return extended(asm, opcode, partLayout(result, 0), operands());
    case Op.ConvertFToS:
    case Op.ConvertFToU:
      return convert(
        asm,
        numbersLayout(opcode === Op.ConvertFToS ? "i32" : "u32", result.scalars),
        operands()[0],
        false,
      );
    case Op.ConvertSToF:
    case Op.ConvertUToF:
      return convert(asm, result, readAs(operands()[0], opcode === Op.ConvertSToF ? "i32" : "u32"), false);
    case Op.FConvert: {
      const rounding = ROUNDINGS[context.module.decorationsOf(id).get(Decoration.FPRoundingMode) ?? -1];
      if (rounding && scalarIn(result) === "f16") return convertRounding(asm, result, operands()[0], rounding);
      return convert(asm, result, operands()[0], false);
    }
    case Op.Bitcast:
      return bitcast(asm, result, operands()[0]);
    default:
      return undefined;
  }
};
