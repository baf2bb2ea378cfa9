import { SourceError } from "@nanoshade/pipeline";
import { brokenView } from "../buffer-view.ts";
import { evaluateBuiltin } from "../builtins/evaluate.ts";
import { clampedIndex, partCount } from "../types/composite.ts";
import { storedType, type Type } from "../types/type.ts";
import { EvaluationError } from "../values/arithmetic.ts";
import { bitcastValue, convertValue } from "../values/convert.ts";
import { isComposite, partOf, type Scalar, splat, type Value } from "../values/value.ts";
import { constant } from "./make.ts";
import type { Constant, Expression, Index, Logical } from "./node.ts";

/** A composite value from the operands of a `construct`. */
function constructValue(type: Type, parts: readonly Value[]): Value {
  if (type.kind !== "vector") return parts;
  if (parts.length === type.count) return parts;
  return parts.length === 1 && !isComposite(parts[0]) ? splat(type, parts[0]) : (parts.flat() as Scalar[]);
}

/** Whether the left side of an `&&` or `||` is a constant that rules the right side out. */
export function decides(operator: Logical["op"], left: Expression): boolean {
  return left.kind === "constant" && left.op.value === (operator === "||" ? 1 : 0);
}

function isFoldable(expression: Expression): boolean {
  const { kind, args } = expression;
  if (kind === "builtin" ? !expression.op.isConst || expression.op.qualifiers : kind === "call" || args.length === 0)
    return false;
  for (let i = 0; i < args.length; i++) if (args[i].kind !== "constant") return false;
  return true;
}

function evaluate(expression: Expression, strict: boolean): Value {
  const args = expression.args as readonly Constant[];
  const { type, op } = args[0];
  switch (expression.kind) {
    case "builtin": {
      const types = args.map((arg) => arg.type);
      const values = args.map((arg) => arg.op.value);
      return evaluateBuiltin(expression.op, types, values, strict);
    }
    case "construct": {
      const parts = args.map((arg) => arg.op.value);
      return constructValue(expression.type, parts);
    }
    case "convert":
      return convertValue(op.value, type, expression.type, strict);
    case "bitcast":
      return bitcastValue(op.value, type, expression.type, strict);
    case "member":
      return partOf(op.value, type, expression.op);
    case "index":
      return partOf(op.value, type, clampedIndex(type, args[1].op.value as number));
    case "swizzle":
      return expression.op.map((component) => partOf(op.value, type, component));
    default:
      return decides(expression.op as Logical["op"], args[0]) ? op.value : args[1].op.value;
  }
}

function brokenBounds({ args: [base, index] }: Index): string | undefined {
  if (index.kind !== "constant") return undefined;
  const position = index.op.value as number;
  const type = storedType(base.type);
  const count = partCount(type);
  if (position >= 0 && (count === 0 || position < count)) return undefined;
  return `index ${position} is out of bounds for ${type.name}`;
}

function brokenRule(expression: Expression): string | undefined {
  if (expression.kind === "builtin") return expression.op.row.constraint?.(expression.args, expression.op);
  if (expression.kind === "index") return brokenBounds(expression);
  return expression.kind === "view" ? brokenView(expression) : undefined;
}

/**
 * Applies the rules of const-expressions to one node. Gives a constant if its operands are constants, and otherwise the
 * node itself. Throws `SourceError` if the evaluation fails, or if a constant operand is not allowed.
 */
export function foldOrReject(expression: Expression): Expression {
  const problem = brokenRule(expression);
  if (problem !== undefined) throw new SourceError("invalid-constant", problem, expression.span);
  if (!isFoldable(expression)) return expression;
  try {
    return constant(expression.type, evaluate(expression, true), expression.span);
  } catch (error) {
    throw error instanceof EvaluationError
      ? new SourceError("invalid-constant", error.message, expression.span)
      : error;
  }
}

const isFiniteValue = (value: Value): boolean =>
  isComposite(value) ? value.every(isFiniteValue) : Number.isFinite(value);

/** Gives the constant that a running shader would compute for one node, if it is finite. */
export function fold(expression: Expression): Expression {
  if (!isFoldable(expression)) return expression;
  const value = evaluate(expression, false);
  const { kind, type, span } = expression;
  // Only arithmetic can overflow. A table is made of constants, and may be far too large to walk.
  const isTable = kind !== "builtin" && (type.kind === "array" || type.kind === "struct");
  return isTable || isFiniteValue(value) ? constant(type, value, span) : expression;
}
