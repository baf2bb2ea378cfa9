/** The operators that compute on values. */

import {
  type BinaryOperator,
  bool,
  builtinNamed,
  type Expression,
  f32,
  isNumeric,
  type MatrixType,
  resolveOverload,
  Scalars,
  sameShape,
  sameType,
  type Type,
  u32,
  withScalar,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type { Checker } from "./checker.ts";
import { balanced, requireWhole } from "./conversions.ts";
import { compare } from "./equality.ts";
import type { Operand } from "./operand.ts";
import { allReusable } from "./order.ts";

const isInteger = ({ bit }: Type): boolean => (bit & (Scalars.i32 | Scalars.u32)) !== 0;
export const isArithmetic = (type: Type): boolean => isNumeric(type) && type.scalar !== bool;

/** Applies an operator to each column, where a Tree has it only for vectors. A scalar goes with every column. */
export function byColumns(c: Checker, operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const type = (left.type.kind === "matrix" ? left : right).type as MatrixType;
  const operands = allReusable(c, [left, right]);
  const column = (i: number): Expression =>
    c.op(operator, ...operands.map((each) => (each.type === type ? c.part(each, i) : each)));
  return c.construct(
    type,
    Array.from({ length: type.count }, (_, i) => column(i)),
  );
}

function arithmetic(c: Checker, operator: BinaryOperator, left: Expression, right: Expression): Expression | undefined {
  const [a, b] = [left.type, right.type];
  if (!isArithmetic(a) || a.bit !== b.bit) return undefined;
  const isByComponent = a === b || a.kind === "scalar" || b.kind === "scalar";
  if (a.kind !== "matrix" && b.kind !== "matrix") return isByComponent ? c.op(operator, left, right) : undefined;
  if (operator === "*") return resolveOverload(builtinNamed("*"), [left, right]) && c.op("*", left, right);
  if (!isByComponent) return undefined;
  return a === b && operator !== "/" ? c.op(operator, left, right) : byColumns(c, operator, left, right);
}

function applied(c: Checker, operator: string, first: Expression, second: Expression): Expression | undefined {
  if (operator === "<<" || operator === ">>") {
    const fits =
      isInteger(first.type) &&
      isInteger(second.type) &&
      (second.type.kind === "scalar" || sameShape(first.type, second.type));
    return fits ? c.op(operator, first, c.splat(c.convert(second, u32), withScalar(first.type, u32))) : undefined;
  }
  const [left, right] = balanced(c, first, second);
  const [a, b] = [left.type, right.type];
  switch (operator) {
    case "==":
    case "!=":
      return sameType(a, b) ? compare(c, operator, left, right) : undefined;
    case "^^":
      return a === bool && b === bool ? c.op("!=", left, right) : undefined;
    case "<":
    case "<=":
    case ">":
    case ">=":
      return a === b && a.kind === "scalar" && a !== bool ? c.op(operator, left, right) : undefined;
    case "&":
    case "|":
    case "^":
      return isInteger(a) && a.bit === b.bit ? arithmetic(c, operator, c.splat(left, b), c.splat(right, a)) : undefined;
    default:
      return operator === "%" && !isInteger(a) ? undefined : arithmetic(c, operator as BinaryOperator, left, right);
  }
}

function hintFor(operator: string, a: Type, b: Type): string {
  if (!isNumeric(a) || !isNumeric(b)) return "";
  if (operator === "%" && a.scalar === f32) return ": use mod(…) for floats";
  if (a.scalar !== b.scalar && a.scalar !== bool && b.scalar !== bool)
    return ": convert one of them, or write a float with a point, as in 2.0";
  return /^[<>]=?$/.test(operator) && a.kind === "vector" ? ": use lessThan(…) and the like for vectors" : "";
}

/** Any binary operator but `&&` and `||`, on two values. */
export function binaryOperation(c: Checker, operator: string, left: Operand, right: Operand): Expression {
  if (operator === "==" || operator === "!=") for (const each of [left, right]) requireWhole(c, each, "compared");
  const result = applied(c, operator, left.node, right.node);
  if (result) return result;
  const [a, b] = [left.type, right.type];
  throw new SourceError(
    "no-overload",
    `'${operator}' does not take (${typeName(a)}, ${typeName(b)})${hintFor(operator, a, b)}`,
    c.span,
  );
}

export function unaryOperation(c: Checker, operator: string, { node, type }: Operand): Expression {
  if (operator === "!" ? type !== bool : operator === "~" ? !isInteger(type) : !isArithmetic(type)) {
    const hint = operator === "!" && type.bit === Scalars.bool ? ": use not(…) for a vector" : "";
    throw new SourceError("no-overload", `'${operator}' does not take ${typeName(type)}${hint}`, c.span);
  }
  if (operator === "+") return node;
  if (operator === "-" && type.kind === "matrix") return c.op("*", node, -1);
  return operator === "-" && type.bit === Scalars.u32 ? c.op("-", 0, node) : c.op(operator as "-" | "!" | "~", node);
}
