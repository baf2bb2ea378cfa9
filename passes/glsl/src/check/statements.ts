import { Behavior, type Block, behaviorOf, bool, type Expression, make, type Statement, voidType } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { checkCondition, deliver, negated } from "./conditionals.ts";
import { coerce } from "./conversions.ts";
import { variableNamed } from "./expressions.ts";
import { checkLocalDeclaration } from "./locals.ts";
import { checkSwitch } from "./switches.ts";
import { checkDefaultPrecision } from "./types.ts";

/** Checks a statement, or those in its braces, in the current scope. */
export function checkBody(c: Checker, body: Syntax.Statement): void {
  if (body.kind !== "block") checkStatement(c, body);
  else for (const statement of body.statements) checkStatement(c, statement);
}

const scopedBlock = (c: Checker, body: Syntax.Statement): Block => c.block(() => c.scoped(() => checkBody(c, body)));

function loopBody(c: Checker, check: () => Block): Block {
  c.enclosing.push("loop");
  const body = check();
  c.enclosing.pop();
  return body;
}

function loopCondition(c: Checker, condition: Syntax.Expression | Syntax.Declaration): Expression {
  if (condition.kind !== "declaration") return checkCondition(c, condition);
  checkLocalDeclaration(c, condition);
  const { name } = condition.declarators[0];
  return coerce(c, { ...variableNamed(c, name).operand, span: name.span }, bool, "a condition");
}

function breakIf(condition: Expression): Statement {
  const exit = make.block([make.statement("break", undefined, make.NO_ARGS, condition.span)]);
  return make.statement("if", undefined, [condition, exit, make.EMPTY_BLOCK], condition.span);
}

/** The header of such a loop and its body are one scope. */
function checkLoop(c: Checker, { initializer, condition, update, body, span }: Syntax.Loop): void {
  const start = c.capture(() => initializer && checkStatement(c, initializer)).statements;
  const { statements: test, result: goesOn } = c.capture(() => condition && loopCondition(c, condition));
  const continuing = c.block(() => update && c.drop(c.expression(update, false)));
  const fitsHeader = test.length === 0 && continuing.args.length <= 1;
  if (goesOn) test.push(fitsHeader ? make.breakUnless(goesOn) : breakIf(negated(c, goesOn)));
  const trip = loopBody(c, () => c.block(() => checkBody(c, body)));
  // A loop of a Tree must have a way out, even if it is never taken.
  if (!condition && (continuing.args.length > 0 || !(behaviorOf(trip) & (Behavior.Break | Behavior.Return))))
    test.push(make.breakUnless(make.constant(bool, 1, span)));
  const loop = make.statement("loop", undefined, [make.prepended(test, trip), continuing], span);
  // Only the last declaration fits in the header of a `for` loop.
  c.emitAll(start.slice(0, -1));
  c.emit(start.length > 0 ? make.block([start[start.length - 1], loop]) : loop);
}

function checkDoLoop(c: Checker, { condition, body, span }: Syntax.Loop): void {
  const trip = loopBody(c, () => scopedBlock(c, body));
  const continuing = c.block(() =>
    c.emit(
      make.statement("break-if", undefined, [negated(c, checkCondition(c, condition as Syntax.Expression))], span),
    ),
  );
  c.emit(make.statement("loop", undefined, [trip, continuing], span));
}

function checkReturn(c: Checker, { value, span }: Syntax.SimpleStatement): void {
  const { type, name } = c.current.symbol;
  if ((type === voidType) !== (value === undefined)) {
    throw new SourceError(
      "type-mismatch",
      value ? `'${name}' is void, so it cannot return a value` : `'${name}' must return ${typeName(type)}`,
      span,
    );
  }
  const { statements, result } = c.capture(
    () => value && coerce(c, c.expression(value), type, `the result of '${name}'`),
  );
  c.span = span;
  if (result) deliver(c, statements, result, (each) => c.return(each));
  else c.return();
}

function checkDiscard(c: Checker, span: Span): void {
  if (c.stage !== "fragment") throw new SourceError("stage", "'discard' is only in fragment shaders", span);
  c.emit(make.statement("discard", undefined, make.NO_ARGS, span));
}

export function checkStatement(c: Checker, statement: Syntax.Statement): void {
  const { span } = statement;
  c.span = span;
  switch (statement.kind) {
    case "declaration":
      checkLocalDeclaration(c, statement);
      break;
    case "precision":
      checkDefaultPrecision(c, statement);
      break;
    case "expression":
      c.drop(c.expression(statement.value as Syntax.Expression, false));
      break;
    case "block":
      c.emit(scopedBlock(c, statement));
      break;
    case "if": {
      const { condition, accept, reject } = statement;
      const args = [
        checkCondition(c, condition),
        scopedBlock(c, accept),
        reject ? scopedBlock(c, reject) : make.EMPTY_BLOCK,
      ] as const;
      c.emit(make.statement("if", undefined, args, span));
      break;
    }
    case "switch":
      checkSwitch(c, statement);
      break;
    case "for":
    case "while":
      c.scoped(() => checkLoop(c, statement));
      break;
    case "do":
      checkDoLoop(c, statement);
      break;
    case "return":
      checkReturn(c, statement);
      break;
    case "discard":
      checkDiscard(c, span);
      break;
    case "break":
    case "continue": {
      const isBreak = statement.kind === "break";
      if (!c.enclosing.some((each) => isBreak || each === "loop"))
        throw new SourceError(
          "control-flow",
          `'${statement.kind}' must be in a loop${isBreak ? " or a switch" : ""}`,
          span,
        );
      c.emit(make.statement(statement.kind, undefined, make.NO_ARGS, span));
    }
  }
}
