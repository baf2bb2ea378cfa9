/** GLSL.std.450. */
import type { BuiltinName } from "@nanoshade/ir";
import { decodeString, Glsl, Op } from "@nanoshade/spirv-format";
import { listLayout, structLayout } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { load, partOf, store } from "../operations/places.ts";
import { derivative } from "../operations/subgroups.ts";
import { applyMeaning, type Meaning } from "./arithmetic.ts";
import { type Context, type Family, readAs } from "./context.ts";
import { refusal } from "./module.ts";

// biome-ignore format: a table reads best with related rows on a line
const MEANINGS: Readonly<Record<number, Meaning | undefined>> = {
  [Glsl.Round]: ["round"], [Glsl.RoundEven]: ["round"], [Glsl.Trunc]: ["trunc"], [Glsl.Floor]: ["floor"],
  [Glsl.Ceil]: ["ceil"], [Glsl.Fract]: ["fract"], [Glsl.ModfStruct]: ["modf"], [Glsl.FrexpStruct]: ["frexp"],
  [Glsl.FAbs]: ["abs"], [Glsl.SAbs]: ["abs", "i32"], [Glsl.FSign]: ["sign"], [Glsl.SSign]: ["sign", "i32"],

  [Glsl.Radians]: ["radians"], [Glsl.Degrees]: ["degrees"], [Glsl.Atan2]: ["atan2"],
  [Glsl.Sin]: ["sin"], [Glsl.Cos]: ["cos"], [Glsl.Tan]: ["tan"],
  [Glsl.Asin]: ["asin"], [Glsl.Acos]: ["acos"], [Glsl.Atan]: ["atan"],
  [Glsl.Sinh]: ["sinh"], [Glsl.Cosh]: ["cosh"], [Glsl.Tanh]: ["tanh"],
  [Glsl.Asinh]: ["asinh"], [Glsl.Acosh]: ["acosh"], [Glsl.Atanh]: ["atanh"],
  [Glsl.Pow]: ["pow"], [Glsl.Exp]: ["exp"], [Glsl.Log]: ["log"], [Glsl.Exp2]: ["exp2"], [Glsl.Log2]: ["log2"],
  [Glsl.Sqrt]: ["sqrt"], [Glsl.InverseSqrt]: ["inverseSqrt"],

  [Glsl.FMin]: ["min"], [Glsl.NMin]: ["min"], [Glsl.SMin]: ["min", "i32"], [Glsl.UMin]: ["min", "u32"],
  [Glsl.FMax]: ["max"], [Glsl.NMax]: ["max"], [Glsl.SMax]: ["max", "i32"], [Glsl.UMax]: ["max", "u32"],
  [Glsl.FClamp]: ["clamp"], [Glsl.NClamp]: ["clamp"], [Glsl.SClamp]: ["clamp", "i32"], [Glsl.UClamp]: ["clamp", "u32"],
  [Glsl.FMix]: ["mix"], [Glsl.Step]: ["step"], [Glsl.SmoothStep]: ["smoothstep"], [Glsl.Fma]: ["fma"],

  [Glsl.PackSnorm4x8]: ["pack4x8snorm"], [Glsl.UnpackSnorm4x8]: ["unpack4x8snorm", "u32"],
  [Glsl.PackUnorm4x8]: ["pack4x8unorm"], [Glsl.UnpackUnorm4x8]: ["unpack4x8unorm", "u32"],
  [Glsl.PackSnorm2x16]: ["pack2x16snorm"], [Glsl.UnpackSnorm2x16]: ["unpack2x16snorm", "u32"],
  [Glsl.PackUnorm2x16]: ["pack2x16unorm"], [Glsl.UnpackUnorm2x16]: ["unpack2x16unorm", "u32"],
  [Glsl.PackHalf2x16]: ["pack2x16float"], [Glsl.UnpackHalf2x16]: ["unpack2x16float", "u32"],

  [Glsl.Length]: ["length"], [Glsl.Distance]: ["distance"], [Glsl.Cross]: ["cross"],
  [Glsl.Determinant]: ["determinant"], [Glsl.MatrixInverse]: ["inverse"],
  [Glsl.FindILsb]: ["firstTrailingBit", "u32"],
  [Glsl.FindSMsb]: ["firstLeadingBit", "i32"], [Glsl.FindUMsb]: ["firstLeadingBit", "u32"],
};

/** These take scalars too, where WGSL's take only vectors. */
const GEOMETRIC: Readonly<Record<number, BuiltinName | undefined>> = {
  [Glsl.Normalize]: "normalize",
  [Glsl.FaceForward]: "faceForward",
  [Glsl.Reflect]: "reflect",
  [Glsl.Refract]: "refract",
};

const asVector = ({ at, layout }: Operand): Operand => ({
  at,
  layout: layout.kind === "scalar" ? listLayout("vector", layout, 1, layout.size) : layout,
});

/** Gives the fraction, and stores the whole part or the exponent. */
function splitThroughPointer(context: Context, name: "modf" | "frexp", [value, pointer]: readonly number[]): number {
  const [operand, place] = [context.operand(value), context.place(pointer)];
  const layout = structLayout([operand, place].map((part) => ({ name: "", offset: 0, layout: part.layout })));
  const parts = { at: applyMeaning(context.asm, [name], layout, [operand]), layout };
  store(context.asm, place, partOf(parts, 1).at);
  return parts.at;
}

/** An input is taken to vary linearly over its quad. */
function interpolateAtOffset(context: Context, [pointer, offset]: readonly number[]): number {
  const { asm } = context;
  const { layout } = context.place(pointer);
  const centre = { at: load(asm, context.place(pointer)), layout };
  return (["x", "y"] as const).reduce((sum, axis, i) => {
    const terms = [derivative(asm, centre, axis, "fine"), partOf(context.operand(offset), i), sum];
    return { at: applyMeaning(asm, ["fma"], layout, terms), layout };
  }, centre).at;
}

export const extendedInstructions: Family = (context, instruction) => {
  if (instruction.opcode !== Op.ExtInst) return undefined;
  const { asm } = context;
  const [set, number, ...args] = instruction.args;
  const setName = decodeString(context.module.definitionOf(set).args, 0);
  if (setName !== "GLSL.std.450")
    throw refusal("unsupported", instruction, `is from ${setName}, which cannot be interpreted`);
  const result = context.layoutOf(instruction.type);
  const operands = (): Operand[] => args.map((id) => context.operand(id));
  const meaning = MEANINGS[number];
  if (meaning) return applyMeaning(asm, meaning, result, operands());
  const geometric = GEOMETRIC[number];
  if (geometric) {
    const vectors = operands().map((operand, i) => (number === Glsl.Refract && i === 2 ? operand : asVector(operand)));
    return applyMeaning(asm, [geometric], vectors[0].layout, vectors);
  }
  switch (number) {
    case Glsl.Ldexp:
      return applyMeaning(asm, ["ldexp"], result, [context.operand(args[0]), readAs(context.operand(args[1]), "i32")]);
    case Glsl.Modf:
    case Glsl.Frexp:
      return splitThroughPointer(context, number === Glsl.Modf ? "modf" : "frexp", args);
    case Glsl.InterpolateAtCentroid:
    case Glsl.InterpolateAtSample:
      // A job gives each input once, for a pixel that is wholly covered and has one sample.
      return load(asm, context.place(args[0]));
    case Glsl.InterpolateAtOffset:
      return interpolateAtOffset(context, args);
    default:
      throw refusal("unsupported", instruction, `is number ${number} of GLSL.std.450, which cannot be interpreted`);
  }
};
