import { bool, type Expression, f32, i32, make, node, nodeWith, u32 } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { checkIndex, checkLength, checkMember } from "./accesses.ts";
import { checkAssignment, checkIncrement } from "./assignments.ts";
import { builtinVariable, unknownVariable } from "./builtin-variables.ts";
import { checkCall } from "./calls.ts";
import type { Checker, Variable } from "./checker.ts";
import { checkConditional, checkLogical } from "./conditionals.ts";
import { areConstant, NOTHING, type Operand, operandOf } from "./operand.ts";
import { binaryOperation, unaryOperation } from "./operators.ts";
import { valuesOf } from "./order.ts";

export function variableNamed(c: Checker, { text, span }: Syntax.Name): Variable {
  c.span = span;
  const entry = c.lookUp(text) ?? (text.startsWith("gl_") ? builtinVariable(c, text, span) : undefined);
  if (!entry) throw unknownVariable(c, text, span);
  if (entry.kind !== "variable")
    throw new SourceError("not-a-value", `'${text}' is a ${entry.kind}, not a value`, span);
  return entry;
}

function checkName(c: Checker, name: Syntax.Name): Operand {
  const { operand, shared } = variableNamed(c, name);
  if (shared) shared.isUsed = true;
  const { node } = operand;
  return node === NOTHING ? operand : { ...operand, node: nodeWith(node, { span: name.span }) };
}

/** A constant of a Tree is finite, so a literal that is too large is made from the bits of an infinity. */
function floatLiteral({ value, span }: Syntax.Expression): Expression {
  const rounded = Math.fround(value);
  return Number.isFinite(rounded)
    ? make.constant(f32, rounded, span)
    : node("bitcast", f32, undefined, [make.constant(u32, 0x7f800000, span)], span);
}

function checkSequence(c: Checker, { args }: Syntax.Expression, isUsed: boolean): Operand {
  let isConstant = c.version === 100;
  for (const arg of args.slice(0, -1)) {
    const operand = c.expression(arg, false);
    isConstant &&= operand.isConstant;
    c.drop(operand);
  }
  const last = c.loaded(c.expression(args[args.length - 1], isUsed));
  return { ...last, isConstant: isConstant && last.isConstant, readOnly: undefined };
}

function checkOperator(c: Checker, { text, args, span }: Syntax.Expression): Operand {
  const values = valuesOf(c, args);
  c.span = span;
  return operandOf(
    values.length === 1 ? unaryOperation(c, text, values[0]) : binaryOperation(c, text, values[0], values[1]),
    areConstant(values),
  );
}

function operandFor(c: Checker, expression: Syntax.Expression, isUsed: boolean): Operand {
  const { kind, text, value, span } = expression;
  switch (kind) {
    case "name":
      return checkName(c, expression);
    case "int":
    case "uint":
    case "bool":
      return operandOf(make.constant(kind === "int" ? i32 : kind === "uint" ? u32 : bool, value, span), true);
    case "float":
      return operandOf(floatLiteral(expression), true);
    case "call":
      return checkCall(c, expression, isUsed);
    case "member":
      return checkMember(c, expression);
    case "index":
      return checkIndex(c, expression);
    case "length":
      return checkLength(c, expression);
    case "assign":
      return checkAssignment(c, expression, isUsed);
    case "conditional":
      return checkConditional(c, expression);
    case "sequence":
      return checkSequence(c, expression, isUsed);
    case "list":
      throw new SourceError("no-overload", "a list in braces can only be an initializer", span);
    default:
      if (text === "++" || text === "--") return checkIncrement(c, expression, isUsed);
      return text === "&&" || text === "||" ? checkLogical(c, expression) : checkOperator(c, expression);
  }
}

/** If the value is not used, an assignment or a call need not give it. */
export function checkExpression(c: Checker, expression: Syntax.Expression, isUsed: boolean): Operand {
  const operand = operandFor(c, expression, isUsed);
  return operand.span === expression.span ? operand : { ...operand, span: expression.span };
}
