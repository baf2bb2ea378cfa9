import {
  type Builtin,
  binaryOperators,
  bool,
  decides,
  type Expression,
  type Logical,
  make,
  node,
  type PointerType,
  type Sym,
  storedType,
  unaryOperators,
} from "@nanoshade/ir";
import { NO_SPAN, SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { checkIndex, checkMember } from "./accesses.ts";
import { applyBuiltin } from "./apply-builtin.ts";
import { checkCall } from "./calls.ts";
import { type Checker, describe } from "./checker.ts";
import { coerce, folded } from "./conversions.ts";
import { checkFloat, checkInteger } from "./literals.ts";
import { checkValue, isReference } from "./references.ts";
import { rejectTemplate } from "./types.ts";

function checkName(c: Checker, syntax: Syntax.Expression): Expression {
  const { text, span } = syntax;
  const entity = c.resolve(syntax);
  if (entity.kind !== "symbol")
    throw new SourceError("not-a-value", `'${text}' is ${describe(entity)}, not a value`, span);
  rejectTemplate(syntax);
  if (entity.skippedBy !== NO_SPAN) {
    const message = `this 'continue' skips the declaration of '${text}', which the continuing block uses`;
    throw new SourceError("control-flow", message, entity.skippedBy, [{ message: "it is used here", span }]);
  }
  const symbol = entity.symbol as Sym;
  if (entity.literal) return node("constant", symbol.type, entity.literal, make.NO_ARGS, span);
  if (!c.fn && symbol.kind === "global")
    throw new SourceError("not-constant", `the variable '${text}' cannot be used at module scope`, span);
  if (entity.resource && c.fn && entity.lastUser !== c.fn) {
    entity.lastUser = c.fn;
    c.fn.resources.push({ global: entity.resource, span });
  }
  return make.use(symbol, span);
}

function addressProblem(syntax: Syntax.Expression, operand: Expression): string | undefined {
  if (!isReference(syntax, operand)) return "only a variable, or a part of one, has an address";
  if ((operand.type as PointerType).space === "handle") return "a texture or sampler has no address";
  const isPart = operand.kind === "member" || operand.kind === "index";
  return isPart && storedType(operand.args[0].type).kind === "vector"
    ? "a component of a vector has no address"
    : undefined;
}

function checkUnary(c: Checker, { text, args: [operandSyntax], span }: Syntax.Expression): Expression {
  if (text === "&") {
    const operand = checkExpression(c, operandSyntax);
    const problem = addressProblem(operandSyntax, operand);
    if (problem) throw new SourceError("address-of", problem, span);
    return operand;
  }
  const operand = checkValue(c, operandSyntax);
  if (text !== "*") return applyBuiltin(c, unaryOperators.get(text) as Builtin, [operand], span);
  if (operand.type.kind === "pointer") return operand;
  throw new SourceError("type-mismatch", `'*' needs a pointer, but this is ${operand.type.name}`, span);
}

function checkLogical(c: Checker, { text, args, span }: Syntax.Expression): Expression {
  const what = `an operand of '${text}'`;
  const left = coerce(c, checkValue(c, args[0]), bool, what);
  const { unevaluated } = c;
  if (decides(text as Logical["op"], left)) c.unevaluated = true;
  try {
    const right = coerce(c, checkValue(c, args[1]), bool, what);
    return folded(c, node("logical", bool, text as Logical["op"], [left, right], span));
  } finally {
    c.unevaluated = unevaluated;
  }
}

/** Checks an expression that may be a reference, or a call that returns nothing. */
export function checkExpression(c: Checker, syntax: Syntax.Expression): Expression {
  switch (syntax.kind) {
    case "name":
      return checkName(c, syntax);
    case "member":
      return checkMember(c, syntax);
    case "binary": {
      const operator = binaryOperators.get(syntax.text);
      if (!operator) return checkLogical(c, syntax);
      return applyBuiltin(c, operator, [checkValue(c, syntax.args[0]), checkValue(c, syntax.args[1])], syntax.span);
    }
    case "call":
      return checkCall(c, syntax);
    case "float":
      return checkFloat(c, syntax);
    case "int":
      return checkInteger(syntax);
    case "index":
      return checkIndex(c, syntax);
    case "unary":
      return checkUnary(c, syntax);
    case "bool":
      return make.constant(bool, syntax.text === "true" ? 1 : 0, syntax.span);
  }
}
