/** `?:`, `&&` and `||`, which evaluate an operand only sometimes. */

import {
  type Block,
  bool,
  type Expression,
  fold,
  Has,
  type If,
  node,
  oppositeOf,
  type Statement,
  type Sym,
  sameType,
  voidType,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { balanced, coerce, mismatch, requireWhole } from "./conversions.ts";
import { areConstant, NOTHING, type Operand, operandOf } from "./operand.ts";
import { disturbs, isOwnMemory, rootSymbol } from "./order.ts";

export const checkCondition = (c: Checker, condition: Syntax.Expression): Expression =>
  coerce(c, c.expression(condition), bool, "a condition");

/** `!condition`, as a person would write it. */
export function negated(c: Checker, condition: Expression): Expression {
  if (condition.kind === "builtin" && condition.op.name === "!") return condition.args[0];
  const opposite = oppositeOf(condition);
  return opposite ? c.op(opposite, ...condition.args) : c.not(condition);
}

export function checkLogical(c: Checker, { text, args, span }: Syntax.Expression): Operand {
  const operator = text as "&&" | "||";
  const side = (i: number): Operand => {
    const operand = c.expression(args[i]);
    return operandOf(coerce(c, operand, bool, `an operand of '${operator}'`), operand.isConstant);
  };
  const left = side(0);
  const { statements, result: right } = c.capture(() => side(1));
  c.span = span;
  const isConstant = left.isConstant && right.isConstant;
  if (statements.length === 0)
    return operandOf(fold(node("logical", bool, operator, [left.node, right.node], span)), isConstant);
  const result = c.local(operator === "&&" ? "both" : "either", bool, left.node);
  c.if(operator === "&&" ? c.load(result) : c.not(c.load(result)), () => {
    c.emitAll(statements);
    c.store(result, right.node);
  });
  return operandOf(c.load(result), isConstant);
}

/** Whether a value is harmless and cheap to compute even if it is not wanted. Memory that others may write is not. */
function canBeSelected(value: Expression): boolean {
  let isHarmless = !(value.has & (Has.Effect | Has.Collective | Has.Handle));
  walkWhere(value, Has.Reference, (node) => {
    if (node.kind === "variable" && node.type.kind === "pointer")
      isHarmless &&= node.type.access === "read" || isOwnMemory(node);
  });
  return isHarmless;
}

/**
 * Adds the statements of a value, and hands the value to `use`. If it is that of a `?:` that became an `if`, each branch
 * calls `use` with its own, so that no variable has to carry it.
 */
export function deliver(
  c: Checker,
  statements: readonly Statement[],
  value: Expression,
  use: (value: Expression) => void,
): void {
  if (!isChoice(c, statements, value)) {
    c.emitAll(statements);
    use(value);
    return;
  }
  c.emitAll(statements.slice(0, -2));
  const choice = statements[statements.length - 1] as If;
  const holder = rootSymbol(value.args[0] as Expression);
  const redirected = (branching: If): If =>
    withArgs(branching, [branching.args[0], branch(branching.args[1]), branch(branching.args[2])]);
  const branch = ({ args }: Block): Block =>
    c.block(() => {
      const last = args[args.length - 1];
      c.emitAll(args.slice(0, -1));
      if (last.kind === "store" && rootSymbol(last.args[0]) === holder) use(last.args[1]);
      else c.emit(redirected(last as If));
    });
  c.emit(redirected(choice));
}

/** Whether a value is that of a `?:` whose `if` is the last of the statements. */
export function isChoice(c: Checker, statements: readonly Statement[], value: Expression): boolean {
  const holder = statements.at(-2)?.op as Sym;
  return value.kind === "load" && value.args[0].op === holder && c.choices.has(holder);
}

export function checkConditional(c: Checker, { args, span }: Syntax.Expression): Operand {
  const test = c.expression(args[0]);
  const condition = coerce(c, test, bool, "a condition");
  const sides = [args[1], args[2]].map((side) => c.capture(() => c.value(side)));
  const operands = sides.map(({ result }) => result);
  c.span = span;
  const values = balanced(c, operands[0].node, operands[1].node);
  const { type } = values[0];
  for (const operand of operands) if (operand.type !== voidType) requireWhole(c, operand, "chosen by '?:'");
  if (!sameType(type, values[1].type))
    throw mismatch("the second value of '?:', like the first,", operands[1], operands[0].type);
  const isConstant = test.isConstant && areConstant(operands);
  if (condition.kind === "constant") {
    const side = condition.op.value ? 0 : 1;
    c.emitAll(sides[side].statements);
    return operandOf(values[side], isConstant);
  }
  const isSimple = sides.every(({ statements }, i) => statements.length === 0 && canBeSelected(values[i]));
  if (isSimple && (type.kind === "scalar" || type.kind === "vector")) {
    const isDisturbing = values.some((value) => disturbs(c, [condition], value));
    return operandOf(c.op("select", values[1], values[0], isDisturbing ? c.let(condition) : condition), isConstant);
  }
  const result = type === voidType ? undefined : c.local("chosen", type);
  const branch = (i: number) => (): void => {
    if (result) deliver(c, sides[i].statements, values[i], (value) => c.store(result, value));
    else c.emitAll(sides[i].statements);
  };
  c.if(condition, branch(0), branch(1));
  if (result) c.choices.add(rootSymbol(result));
  return operandOf(result ? c.load(result) : NOTHING, isConstant);
}
