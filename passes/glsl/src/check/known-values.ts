/** The constant expressions whose values the checker itself needs, such as the length of an array. */

import { type Expression, fold, i32, nodeWith, type Sym, u32, type Value, withArgs } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import type { Operand } from "./operand.ts";

/** Folds an expression. A specialization constant in it takes its default, and can no longer be set. */
function folded(c: Checker, expression: Expression, known: Map<Sym, Expression>): Expression {
  if (expression.kind === "load") return folded(c, expression.args[0], known);
  if (expression.kind !== "value" && expression.kind !== "variable") {
    const made = withArgs(
      expression,
      expression.args.map((arg) => folded(c, arg, known)),
    );
    // A path into a variable becomes one into its value.
    return fold(made.type.kind === "pointer" ? nodeWith(made, { type: made.type.element }) : made);
  }
  const { op } = expression;
  const definition = c.definitions.get(op);
  if (!definition) return expression;
  const id = c.overrides.find(({ symbol }) => symbol === op)?.id;
  if (id !== undefined) c.frozenIds.add(id);
  const value = known.get(op) ?? folded(c, definition, known);
  known.set(op, value);
  return value;
}

export function knownValue(c: Checker, { node, isConstant, span }: Operand, what: string): Value {
  const value = isConstant && node.kind !== "constant" ? folded(c, node, new Map()) : node;
  if (isConstant && value.kind === "constant") return value.op.value;
  throw new SourceError("not-constant", `${what} must be a constant expression`, span);
}

export function requireInteger({ type, span }: Operand, what: string): void {
  if (type !== i32 && type !== u32)
    throw new SourceError("type-mismatch", `${what} must be an integer, but is ${typeName(type)}`, span);
}

export function knownInteger(c: Checker, expression: Syntax.Expression, what: string): number {
  const operand = c.capture(() => c.value(expression)).result;
  requireInteger(operand, what);
  return knownValue(c, operand, what) as number;
}
