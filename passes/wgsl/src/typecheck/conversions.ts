import {
  type Constant,
  concreteType,
  convertsTo,
  convertValue,
  decides,
  EvaluationError,
  type Expression,
  foldOrReject,
  Has,
  isAbstract,
  make,
  namesakeDifference,
  node,
  sameShape,
  type Type,
  type Value,
  withArgs,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type { Checker } from "./checker.ts";
import { requireWithinLimits } from "./type-limits.ts";

/** Evaluates a node whose operands are constants, and checks any that are. */
export function folded(c: Checker, expression: Expression): Expression {
  if (!c.unevaluated) return foldOrReject(expression);
  try {
    return foldOrReject(expression);
  } catch (error) {
    // Code that a constant `&&` or `||` rules out must be well typed, but need not have a value.
    if (expression.kind === "builtin" && !expression.op.isConst) throw error;
    return expression.has & (Has.Runtime | Has.Override) ? expression : make.zero(expression.type, expression.span);
  }
}

/** An array is converted once for each scalar type, however often it is used, whole or as a part of another. */
function convertTable(c: Checker, { op, type: from, span }: Constant, type: Type): Value {
  // An abstract array has no size, so this is the first that is known of it.
  requireWithinLimits(type, span);
  let innermost = type;
  while (innermost.kind === "array") innermost = innermost.element;
  const tables = c.convertedTables.get(innermost) ?? new Map<Value, Value>();
  c.convertedTables.set(innermost, tables);
  return convertValue(op.value, from, type, true, tables);
}

/** Gives an abstract constant a type that it converts to. Anything else is returned as it is. */
export function materialize(c: Checker, value: Expression, type: Type): Expression {
  if (value.type === type || !isAbstract(value.type)) return value;
  const { op, span } = value as Constant;
  try {
    const converted =
      type.kind === "array" ? convertTable(c, value as Constant, type) : convertValue(op.value, value.type, type, true);
    return node("constant", type, { value: converted, name: op.name }, make.NO_ARGS, span);
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    if (c.unevaluated) return make.zero(type, span);
    throw new SourceError("invalid-constant", error.message, span);
  }
}

/** The value in the type that it takes when nothing asks for another. */
export function concretize(c: Checker, value: Expression): Expression {
  return isAbstract(value.type) ? materialize(c, value, concreteType(value.type)) : value;
}

/** The end of a message about a value of the wrong type: the conversion that would mend it, if there is one. */
export function conversionHint(actual: Type, wanted: Type): string {
  if (actual.name === wanted.name) return `: ${namesakeDifference(actual, wanted)}`;
  return sameShape(actual, wanted) && !isAbstract(wanted) ? `: convert it with ${wanted.name}(…)` : "";
}

/** The value as one of exactly this type. `what` names its place, as in "the condition". */
export function coerce(c: Checker, value: Expression, type: Type, what: string): Expression {
  if (value.type === type) return value;
  if (convertsTo(value.type, type)) return materialize(c, value, type);
  const message = `${what} must be ${type.name}, but is ${value.type.name}${conversionHint(value.type, type)}`;
  throw new SourceError("type-mismatch", message, value.span);
}

/** The type that all of these convert to, which must be the type of one of them. */
export function commonType(values: readonly Expression[], what: string): Type {
  let common = values[0].type;
  for (const { type, span } of values) {
    if (convertsTo(type, common)) continue;
    if (!convertsTo(common, type)) {
      throw new SourceError(
        "type-mismatch",
        `${what} must have one type, but have ${common.name} and ${type.name}`,
        span,
      );
    }
    common = type;
  }
  return common;
}

/** Where a constant is needed, browsers overlook the side of an `&&` or `||` that a constant rules out. */
function withoutRuledOutSides(value: Expression): Expression {
  if (!(value.has & Has.ShortCircuit)) return value;
  const [first, ...rest] = value.args as readonly Expression[];
  const left = withoutRuledOutSides(first);
  if (value.kind === "logical" && decides(value.op, left)) return left;
  return foldOrReject(withArgs(value, [left, ...rest.map(withoutRuledOutSides)]));
}

export function requireConstant(given: Expression, what: string): Constant {
  const value = withoutRuledOutSides(given);
  if (value.kind === "constant") return value;
  throw new SourceError("not-constant", `${what} must be a const-expression`, given.span);
}

export function requireOverrideExpression(given: Expression, what: string): Expression {
  const value = withoutRuledOutSides(given);
  if (!(value.has & Has.Runtime)) return value;
  throw new SourceError("not-constant", `${what} must be made of constants and overrides alone`, given.span);
}

/** The value as an i32 or a u32. */
export function requireInteger(c: Checker, value: Expression, what: string): Expression {
  const { type } = value;
  if (type.kind === "scalar" && (type.family === "signed" || type.family === "unsigned")) return concretize(c, value);
  throw new SourceError("type-mismatch", `${what} must be i32 or u32, but is ${type.name}`, value.span);
}
