/** Operators and functions of values. Most are read backwards from the table of spellings. */

import {
  type Builtin,
  type BuiltinName,
  binaryOperators,
  bool,
  builtinFunctions,
  builtinNamed,
  type Expression,
  f32,
  foreignFunctions,
  i32,
  isNumeric,
  make,
  node,
  partType,
  Scalars,
  type ScalarType,
  scalarOf,
  type Type,
  u32,
  unaryOperators,
  vectorOf,
} from "@nanoshade/ir";
import { spellingsOf } from "../spellings.ts";
import type { Lift, Lifter } from "./lifter.ts";

/** For each of the `FAMILIES`. */
const FAMILY_SCALARS = [Scalars.float, Scalars.i32, Scalars.u32, Scalars.bool];

const BOTH_INTEGERS = Scalars.i32 | Scalars.u32;

/** A builtin, and the scalars for which one instruction computes it. */
export interface Meaning {
  readonly builtin: Builtin;
  scalars: number;
}

/** By the name of the instruction. Where several builtins share one, this has the first. */
export function meanings(): Map<string, Meaning> {
  const found = new Map<string, Meaning>();
  for (const table of [binaryOperators, unaryOperators, builtinFunctions, foreignFunctions]) {
    for (const { unguarded: builtin } of table.values()) {
      spellingsOf(builtin).forEach((name, column) => {
        if (name === undefined) return;
        const meaning = found.get(name) ?? { builtin, scalars: 0 };
        if (meaning.builtin === builtin) meaning.scalars |= FAMILY_SCALARS[column];
        found.set(name, meaning);
      });
    }
  }
  return found;
}

/** The signedness in which an instruction reads its operands. If either will do, that which needs no conversion. */
function integerFor(scalars: number, result: Type, first: Expression, last: Expression): ScalarType {
  if ((scalars & BOTH_INTEGERS) !== BOTH_INTEGERS) return scalars & Scalars.i32 ? i32 : u32;
  const deciding = first.kind === "constant" ? last.type : first.type;
  return (result.bit & BOTH_INTEGERS || deciding.bit) === Scalars.i32 ? i32 : u32;
}

export function liftFromTable({ builtin, scalars }: Meaning): Lift {
  const { parameters } = builtin.signatures[0];
  const isOperator = builtin.form === "binary" && builtin.row.guard !== "shift";
  const keepsType = builtin.signatures[0].result.scalars === 0;
  return (r, type) => {
    r.requireOperands(parameters.length);
    const args = r.operands();
    const first = args[0];
    if (!(first.type.bit & scalars) && !(first.type.bit & BOTH_INTEGERS && scalars & BOTH_INTEGERS)) {
      throw r.malformed(`it cannot take ${first.type.name}`);
    }
    if (isOperator && keepsType && first.type === type && args[1].type === type && type.bit & scalars) {
      // Most of a shader is this case, which needs no search for an overload.
      if (type.kind !== "matrix" && !r.floatControls) return node("builtin", type, builtin, args, r.span);
    }
    const integer = integerFor(scalars, type, first, args[args.length - 1]);
    for (let i = 0; i < args.length; i++) {
      const fixed = parameters[i].scalars;
      if (!(args[i].type.bit & BOTH_INTEGERS)) continue;
      args[i] = r.convert(args[i], fixed === 0 ? integer : fixed === Scalars.u32 ? u32 : i32);
    }
    if (isOperator && (args[0].type !== args[1].type || first.type.kind === "matrix")) {
      throw r.malformed(`it cannot take (${first.type.name}, ${args[1].type.name})`);
    }
    return r.asResult(r.apply(builtin, args), type);
  };
}

const float = (r: Lifter, position: number): Expression => r.expectScalars(r.value(position), Scalars.float);

const product =
  (left: Type["kind"], right: Type["kind"]): Lift =>
  (r) => {
    const args = [r.value(0), r.value(1)];
    if (args[0].type.kind !== left) throw r.mismatch("the first operand", args[0].type, `a ${left}`);
    if (args[1].type.kind !== right) throw r.mismatch("the second operand", args[1].type, `a ${right}`);
    return r.apply(builtinNamed("*"), args);
  };

/** WGSL's comparisons are false for a NaN, in some browsers even `!=`, so an unordered one negates its opposite. */
const unless =
  (opposite: BuiltinName): Lift =>
  (r) =>
    r.op("!", r.op(opposite, float(r, 0), float(r, 1)));

const lessOrGreater: Lift = (r) => {
  const [a, b] = [r.expectScalars(r.atom(0), Scalars.float), r.atom(1)];
  return r.op("|", r.op("<", a, b), r.op(">", a, b));
};

/** A `convert` has no room for controls, and would be folded. */
function controlledConversion(r: Lifter, type: Type, read: ScalarType | undefined): Expression {
  const operand = r.atom(0);
  return r.op(type.bit === Scalars.f16 ? "toF16" : "toF32", read ? r.as(operand, read) : operand);
}

/** `read` says how an integer operand is read, and `written` how an integer result is made. */
const conversion =
  (read: ScalarType | undefined, written: ScalarType | undefined): Lift =>
  (r, type) => {
    if (!(type.bit & (written ? Scalars.integer : Scalars.float))) throw r.malformed(`it cannot give ${type.name}`);
    if (r.floatControls && !written) return controlledConversion(r, type, read);
    const value = read ? r.as(r.value(0), read) : float(r, 0);
    return r.asResult(r.convert(value, written ?? scalarOf(type)), type);
  };

const bitcast: Lift = (r, type) => {
  const value = r.value(0);
  for (const each of [value.type, type]) {
    const fits = isNumeric(each) && each.kind !== "matrix" && each.scalar !== bool && each.size === type.size;
    if (!fits) throw r.malformed(`it cannot turn ${value.type.name} into ${type.name}`);
  }
  if (value.type === type || (value.type.bit & BOTH_INTEGERS && type.bit & BOTH_INTEGERS))
    return r.asResult(value, type);
  return node("bitcast", type, undefined, [value], r.span);
};

/** An instruction whose result is a structure of two members, which the module declares. */
export const givingPair =
  (compute: (r: Lifter) => readonly Expression[]): Lift =>
  (r, type) => {
    if (type.kind !== "struct" || type.members.length !== 2) throw r.mismatch("the result", type, "a structure of two");
    return r.construct(
      type,
      compute(r).map((part, i) =>
        r.expect(r.asResult(part, partType(type, i)), partType(type, i), "a part of the result"),
      ),
    );
  };

/** An instruction that gives a structure of two integers. */
const pair = (integer: ScalarType, compute: (r: Lifter, a: Expression, b: Expression) => readonly Expression[]): Lift =>
  givingPair((r) => compute(r, r.as(r.atom(0), integer), r.as(r.atom(1), integer)));

/** The one type of integer that an opcode takes its operands as, if it is not indifferent. */
export const integerOf = (scalars: number): ScalarType | undefined =>
  scalars === Scalars.i32 ? i32 : scalars === Scalars.u32 ? u32 : undefined;

const wideProduct = (r: Lifter, a: Expression, b: Expression): Expression[] => [
  r.op("*", a, b),
  r.op("multiplyHigh", a, b),
];

/** The dot product of integer vectors, or of words that each pack four bytes. */
const integerDot =
  (left: ScalarType, right: ScalarType): Lift =>
  (r, type) => {
    const lanes = (position: number, integer: ScalarType): Expression => {
      const value = r.as(r.value(position), u32);
      const unpacked = value.type === u32 ? r.op(integer === i32 ? "unpack4xI8" : "unpack4xU8", value) : value;
      return r.asResult(unpacked, type);
    };
    return r.op("dot", lanes(0, left), lanes(1, right));
  };

/** The instructions that the table lacks, or has with other operands. */
export const ARITHMETIC: Readonly<Record<string, Lift>> = {
  // The table does not write it, because Vulkan leaves it undefined for negative operands.
  SRem: (r, type) => r.asResult(r.op("%", r.as(r.value(0), i32), r.as(r.value(1), i32)), type),
  VectorTimesScalar: product("vector", "scalar"),
  MatrixTimesScalar: product("matrix", "scalar"),
  VectorTimesMatrix: product("vector", "matrix"),
  MatrixTimesVector: product("matrix", "vector"),
  MatrixTimesMatrix: product("matrix", "matrix"),
  OuterProduct(r, type) {
    if (type.kind !== "matrix") throw r.mismatch("the result", type, "a matrix");
    const column = r.expect(r.atom(0), type.element, "the first operand");
    const row = r.expect(r.atom(1), vectorOf(type.scalar, type.count), "the second operand");
    return r.construct(
      type,
      Array.from({ length: type.count }, (_, i) => r.op("*", column, make.member(row, i))),
    );
  },
  FOrdNotEqual: lessOrGreater,
  FUnordEqual: (r, type) => r.op("!", lessOrGreater(r, type)),
  FUnordNotEqual: unless("=="),
  FUnordLessThan: unless(">="),
  FUnordLessThanEqual: unless(">"),
  FUnordGreaterThan: unless("<="),
  FUnordGreaterThanEqual: unless("<"),
  ConvertFToU: conversion(undefined, u32),
  ConvertFToS: conversion(undefined, i32),
  ConvertSToF: conversion(i32, undefined),
  ConvertUToF: conversion(u32, undefined),
  FConvert: conversion(undefined, undefined),
  UConvert: conversion(u32, u32),
  SConvert: conversion(i32, i32),
  Bitcast: bitcast,
  IAddCarry: pair(u32, (r, a, b) => [r.op("+", a, b), r.convert(r.op("<", r.op("+", a, b), a), u32)]),
  ISubBorrow: pair(u32, (r, a, b) => [r.op("-", a, b), r.convert(r.op("<", a, b), u32)]),
  UMulExtended: pair(u32, wideProduct),
  SMulExtended: pair(i32, wideProduct),
  SDot: integerDot(i32, i32),
  UDot: integerDot(u32, u32),
  SUDot: integerDot(i32, u32),
  FmaKHR: (r) => r.op("fma", r.value(0), r.value(1), r.value(2)),
  ExpectKHR: (r) => r.value(0),
  QuantizeToF16: (r) => r.op("quantizeToF16", r.convert(float(r, 0), f32)),
};
