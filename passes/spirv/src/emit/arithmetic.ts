import {
  type BuiltinCall,
  bool,
  type Convert,
  type Expression,
  type FloatControls,
  isMatrixProduct,
  type MatrixType,
  type NumericType,
  ROUNDINGS,
  Scalars,
  type ScalarType,
  scalarOf,
  splat,
  type Type,
} from "@nanoshade/ir";
import { Capability, Decoration, Op } from "@nanoshade/spirv-format";
import type { Code } from "./code.ts";
import { instructionFor } from "./instructions.ts";

/** SPIR-V has few instructions for whole matrices. This applies one to each column in turn. */
function byColumn(
  code: Code,
  opcode: number,
  result: MatrixType,
  operandColumn: Type,
  operands: readonly number[],
): number {
  const columns = Array.from({ length: result.count }, (_, i) => {
    const parts = operands.map((matrix) => code.value(Op.CompositeExtract, operandColumn, [matrix, i]));
    return code.value(opcode, result.element, parts);
  });
  return code.value(Op.CompositeConstruct, result, columns);
}

function conversionOpcode(from: ScalarType, to: ScalarType): number {
  if (from.family === "float")
    return to.family === "float" ? Op.FConvert : to.family === "signed" ? Op.ConvertFToS : Op.ConvertFToU;
  return to.family !== "float" ? Op.Bitcast : from.family === "signed" ? Op.ConvertSToF : Op.ConvertUToF;
}

export function emitConversion(code: Code, { type, args: [operand] }: Convert): number {
  const value = code.expression(operand);
  const from = scalarOf(operand.type);
  const filled = (shape: Type, number: number): number => code.module.constant(shape, splat(shape, number));
  if (from === bool) return code.value(Op.Select, type, [value, filled(type, 1), filled(type, 0)]);
  if (type.bit === bool.bit)
    return code.value(from.family === "float" ? Op.FUnordNotEqual : Op.INotEqual, type, [
      value,
      filled(operand.type, 0),
    ]);
  if (type.kind === "matrix") return byColumn(code, Op.FConvert, type, (operand.type as MatrixType).element, [value]);
  return code.value(conversionOpcode(from, scalarOf(type)), type, [value]);
}

/** A product of floats in which the operands differ in shape, or are matrices. */
function emitProduct(code: Code, { op, type, args: [left, right] }: BuiltinCall): number {
  const a = code.expression(left);
  const b = code.expression(right);
  if (isMatrixProduct(op, left.type, right.type)) {
    const ofMatrix = right.type.kind === "vector" ? Op.MatrixTimesVector : Op.MatrixTimesMatrix;
    return code.value(left.type.kind === "vector" ? Op.VectorTimesMatrix : ofMatrix, type, [a, b]);
  }
  return code.value(
    type.kind === "matrix" ? Op.MatrixTimesScalar : Op.VectorTimesScalar,
    type,
    left.type.kind === "scalar" ? [b, a] : [a, b],
  );
}

const isFloatEquality = (node: Expression): node is BuiltinCall =>
  node.kind === "builtin" &&
  node.op.name === "==" &&
  !node.op.qualifiers &&
  (node.args[0].type.bit & Scalars.float) !== 0;

/** An operator, or a function of values alone. */
export function emitArithmetic(code: Code, call: BuiltinCall): number {
  const { op, type, args } = call;
  const first = args[0].type as NumericType;
  const opcode = instructionFor(op, first.scalar);
  if (opcode === Op.FMul && (first !== args[1].type || first.kind === "matrix")) return emitProduct(code, call);
  if (first === bool && (opcode === Op.All || opcode === Op.Any)) return code.expression(args[0]);

  if (opcode === Op.SMulExtended || opcode === Op.UMulExtended) {
    const halves = code.value(
      opcode,
      code.module.pairOf(type),
      args.map((arg) => code.expression(arg)),
    );
    return code.value(Op.CompositeExtract, type, [halves, 1]);
  }
  const [inner] = args;
  if (opcode === Op.LogicalNot && isFloatEquality(inner)) {
    return code.value(
      Op.FUnordNotEqual,
      type,
      inner.args.map((arg) => code.expression(arg)),
    );
  }
  // WGSL lets a scalar stand for a vector of it. SPIR-V does so only for offsets and counts of bits.
  const count = type.kind === "vector" && op.row.kernel && op.row.guard !== "bit-range" ? type.count : 1;
  const operands = args.map((arg) => code.widened(arg, count));
  if (type.kind === "matrix" && op.form === "binary") return byColumn(code, opcode, type, type.element, operands);
  return code.value(opcode, type, opcode === Op.Select ? operands.reverse() : operands);
}

export function decorateFloats(
  { module: { writer } }: Code,
  id: number,
  { precise, fastMath, rounding }: FloatControls,
): void {
  if (precise) writer.decorate(id, Decoration.NoContraction);
  if (rounding) writer.decorate(id, Decoration.FPRoundingMode, ROUNDINGS.indexOf(rounding));
  if (fastMath === undefined) return;
  writer.requireFrom("SPV_KHR_float_controls2", Capability.FloatControls2);
  writer.decorate(id, Decoration.FPFastMathMode, fastMath);
}
