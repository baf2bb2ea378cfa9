/** Prints statements, a line at a time. */

import type { Block, If, Loop, Statement, Switch } from "@nanoshade/ir";
import {
  Behavior,
  behaviorOf,
  bool,
  Has,
  make,
  type Store,
  type Sym,
  scalarOf,
  storedType,
  zeroOf,
} from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import { compoundOperationOf, elseIfOf, type ForLoop, forLoopOf, isIncrement } from "@nanoshade/text";
import { isSignedBuiltIn } from "./built-in-values.ts";
import { expressionText, phraseOf } from "./expressions.ts";
import { unary } from "./operators.ts";
import type { Printer } from "./printer.ts";
import { declarationText } from "./types.ts";
import { constantText, meetConstant, valueText } from "./values.ts";

export const localText = (p: Printer, symbol: Sym): string =>
  declarationText(p, storedType(symbol.type), () => p.names.declareLocal(symbol));

function assignmentText(p: Printer, store: Store): string {
  const [pointer, value] = store.args;
  const target = expressionText(p, pointer);
  if (isSignedBuiltIn(p, pointer)) return `${target} = int(${expressionText(p, value)})`;
  const operation = scalarOf(value.type) === bool ? undefined : compoundOperationOf(store);
  if (!operation) return `${target} = ${expressionText(p, value)}`;
  const { name } = operation.op;
  return isIncrement(operation) ? target + name + name : `${target} ${name}= ${expressionText(p, operation.args[1])}`;
}

/** A statement that fits in the header of a `for` loop, without its semicolon. It is empty if it does nothing. */
function simpleText(p: Printer, node: Statement): string {
  switch (node.kind) {
    case "let":
    case "var": {
      const type = storedType(node.op.type);
      // The name is not in scope in its own initializer.
      const initializer = node.args[0] ? expressionText(p, node.args[0]) : valueText(p, zeroOf(type), type);
      return `${localText(p, node.op)} = ${initializer}`;
    }
    case "const": {
      const { name, value } = node.op;
      return meetConstant(p, name, value) ? constantText(p, name, () => p.names.declareLocal(name)) : "";
    }
    case "store":
      return assignmentText(p, node);
    case "evaluate":
      return node.has & Has.Effect ? expressionText(p, node.args[0]) : "";
    case "return":
      return node.args[0] ? `return ${expressionText(p, node.args[0])}` : "return";
    case "discard":
      if (node.op) return "discard";
      p.extensions.add("GL_EXT_demote_to_helper_invocation");
      return "demote";
    default:
      return node.kind;
  }
}

export function printStatements(p: Printer, statements: readonly Statement[]): void {
  for (const node of statements) {
    p.room.moveTo(node.span);
    if (node.kind === "if") printIf(p, node, "");
    else if (node.kind === "switch") printSwitch(p, node);
    else if (node.kind === "loop" || node.kind === "block") printLoopOrBlock(p, node);
    else {
      const text = simpleText(p, node);
      if (text) p.lines.add(`${text};`);
    }
  }
}

/** Prints a scope. It has no `ending` if the next line starts with its brace. */
export function printScope(p: Printer, heading: () => string, body: () => void, ending: string | undefined): void {
  // GLSL puts what a heading declares in the scope of the body.
  p.names.enterScope();
  p.lines.add(`${heading()}{`);
  p.lines.indent();
  body();
  p.names.leaveScope();
  p.lines.outdent();
  if (ending) p.lines.add(ending);
}

function printBlock(p: Printer, heading: string, statements: readonly Statement[], ending: string | undefined): void {
  printScope(
    p,
    () => heading,
    () => printStatements(p, statements),
    ending,
  );
}

function printIf(p: Printer, node: If, prefix: string): void {
  const [condition, accept, reject] = node.args;
  p.room.moveTo(node.span);
  if (accept.args.length === 0 && reject.args.length > 0) {
    printBlock(p, `${prefix}if (${unary("!", phraseOf(p, condition)).text}) `, reject.args, "}");
    return;
  }
  const hasElse = reject.args.length > 0;
  printBlock(p, `${prefix}if (${expressionText(p, condition)}) `, accept.args, hasElse ? undefined : "}");
  const next = elseIfOf(node);
  if (next) printIf(p, next, "} else ");
  else if (hasElse) printBlock(p, "} else ", reject.args, "}");
}

const BREAK = make.statement("break", undefined, make.NO_ARGS, NO_SPAN);

function printSwitch(p: Printer, { args: [selector, ...cases] }: Switch): void {
  const printCases = (): void => {
    for (const { op, args } of cases) {
      const labels = op.map((value) =>
        value === "default" ? "default: " : `case ${valueText(p, value, selector.type)}: `,
      );
      const [body] = args;
      printBlock(p, labels.join(""), behaviorOf(body) & Behavior.Next ? [...body.args, BREAK] : body.args, "}");
    }
  };
  printScope(p, () => `switch (${expressionText(p, selector)}) `, printCases, "}");
}

function printFor(
  p: Printer,
  { initializer, condition, update, body }: Partial<ForLoop> & Pick<ForLoop, "body">,
): void {
  const heading = (): string => {
    const start = initializer ? simpleText(p, initializer) : "";
    const test = condition ? expressionText(p, condition) : "true";
    const step = update ? simpleText(p, update) : "";
    return start || step ? `for (${start}; ${test};${step && ` ${step}`}) ` : `while (${test}) `;
  };
  printScope(p, heading, () => printStatements(p, body), "}");
}

const declares = ({ kind }: Statement): boolean => kind === "let" || kind === "var" || kind === "const";

/** `foldContinuing` has left at most one statement in a continuing block, which uses nothing that the body declares. */
function printLoopOrBlock(p: Printer, node: Loop | Block): void {
  const loop = forLoopOf(node, p.names);
  if (loop) printFor(p, loop);
  else if (node.kind === "block" && !node.args.some(declares)) printStatements(p, node.args);
  else if (node.kind === "block") printBlock(p, "", node.args, "}");
  else {
    const [{ args: body }, continuing] = node.args;
    const [update] = continuing.args;
    if (update?.kind !== "break-if") printFor(p, { update, body });
    else printBlock(p, "do ", body, `} while (${unary("!", phraseOf(p, update.args[0])).text});`);
  }
}
