/** Prints statements, a line at a time. */

import type { Block, DiagnosticFilter, If, Instruction, Loop, Statement, Store, Switch, Sym } from "@nanoshade/ir";
import { i32, make, storedType, voidType } from "@nanoshade/ir";
import { compoundOperationOf, elseIfOf, type ForLoop, forLoopOf, isIncrement } from "@nanoshade/text";
import { expressionText, referenceText, rightOperandText } from "./expressions.ts";
import { addedAttributes, type Printer } from "./printer.ts";
import { isSpellable, typeText } from "./types.ts";
import { valueText } from "./values.ts";

export const filterText = ({ severity, rule }: DiagnosticFilter): string => `diagnostic(${severity}, ${rule})`;

export const filterAttributes = ({ op }: Block): string =>
  op?.map((filter) => `@${filterText(filter)} `).join("") ?? "";

/** A variable that starts at zero. */
export function variableText(p: Printer, symbol: Sym): string {
  const type = storedType(symbol.type);
  const rest = isSpellable(type) ? `: ${typeText(p, type)}` : ` = ${expressionText(p, make.zero(type))}`;
  return `${addedAttributes(p, symbol)}var ${p.names.declareLocal(symbol)}${rest}`;
}

/** A statement that fits in the header of a `for` loop, without its semicolon. */
export function simpleStatementText(p: Printer, node: Statement | Instruction): string {
  switch (node.kind) {
    case "let":
    case "var": {
      if (!node.args[0]) return variableText(p, node.op);
      // The name is not in scope in its own initializer.
      const initializer = expressionText(p, node.args[0], "makes-concrete");
      return `${node.kind === "let" ? "let " : `${addedAttributes(p, node.op)}var `}${p.names.declareLocal(node.op)} = ${initializer}`;
    }
    case "const": {
      const value = valueText(p, node.op.value, node.op.name.type, "keeps-abstract");
      return `const ${p.names.declareLocal(node.op.name)} = ${value}`;
    }
    case "store":
      return assignmentText(p, node);
    case "evaluate": {
      const [value] = node.args;
      const standsAlone =
        value.kind === "call" || value.type === voidType || (value.kind === "builtin" && value.op.row.mayIgnore);
      return (standsAlone ? "" : "_ = ") + expressionText(p, value, "keeps-abstract");
    }
    case "return":
      return node.args[0] ? `return ${expressionText(p, node.args[0])}` : "return";
    case "exit":
      return `exit ${p.names.of(node.op)}`;
    case "break-if":
      return `break if ${expressionText(p, node.args[0])}`;
    case "discard":
      return node.op ? `discard /* ${node.op} */` : node.kind;
    default:
      return node.kind;
  }
}

function assignmentText(p: Printer, store: Store): string {
  const { 0: pointer, 1: value } = store.args;
  const target = referenceText(p, pointer);
  const operation = compoundOperationOf(store);
  if (!operation) return `${target} = ${expressionText(p, value)}`;
  const { name } = operation.op;
  return isIncrement(operation)
    ? `${pointer.kind === "value" ? `(${target})` : target}${name}${name}`
    : `${target} ${name}= ${rightOperandText(p, operation)}`;
}

export function printStatements(p: Printer, statements: readonly Statement[]): void {
  for (let i = 0; i < statements.length; i++) printStatement(p, statements[i]);
}

function printStatement(p: Printer, node: Statement): void {
  p.room.moveTo(node.span);
  if (node.kind === "if") printIf(p, node, addedAttributes(p, node));
  else if (node.kind === "extended") printBlock(p, `${expressionText(p, node.args[0])} `, node.args[1], "}");
  else if (node.kind === "switch") printSwitch(p, node);
  else if (node.kind === "labelled") printBlock(p, `${p.names.declareLocal(node.op)}: `, node.args[0], "}");
  else if (node.kind === "loop" || node.kind === "block") {
    const loop = forLoopOf(node, p.names);
    if (loop) printFor(p, loop, addedAttributes(p, node.kind === "loop" ? node : node.args[1]));
    else if (node.kind === "loop") printLoop(p, node);
    else printBlock(p, "", node, "}");
  } else p.lines.add(`${simpleStatementText(p, node)};`);
}

/** Starts an indented scope. */
function open({ lines, names }: Printer, heading: string): void {
  lines.add(heading);
  lines.indent();
  names.enterScope();
}

/** Ends one. It has no `ending` if the next line starts with its brace. */
export function close({ lines, names }: Printer, ending: string | undefined): void {
  names.leaveScope();
  lines.outdent();
  if (ending) lines.add(ending);
}

function printBlock(p: Printer, heading: string, block: Block, ending: string | undefined): void {
  open(p, `${heading}${filterAttributes(block)}{`);
  printStatements(p, block.args);
  close(p, ending);
}

function printIf(p: Printer, node: If, prefix: string): void {
  const { 0: condition, 1: accept, 2: reject } = node.args;
  const hasElse = reject.args.length > 0;
  p.room.moveTo(node.span);
  printBlock(p, `${prefix}if ${expressionText(p, condition)} `, accept, hasElse ? undefined : "}");
  const next = elseIfOf(node);
  if (next && !addedAttributes(p, next)) printIf(p, next, "} else ");
  else if (hasElse) printBlock(p, "} else ", reject, "}");
}

function printSwitch(p: Printer, node: Switch): void {
  const [selector, ...cases] = node.args;
  open(p, `${addedAttributes(p, node)}switch ${expressionText(p, selector, "makes-concrete")} {`);
  for (const { op, args } of cases) {
    const selectors = op.map((value) => (value === "default" || selector.type === i32 ? value : `${value}u`));
    printBlock(
      p,
      op.length === 1 && op[0] === "default" ? "default: " : `case ${selectors.join(", ")}: `,
      args[0],
      "}",
    );
  }
  close(p, "}");
}

function printLoop(p: Printer, node: Loop): void {
  const { 0: body, 1: continuing } = node.args;
  open(p, `${addedAttributes(p, node)}loop ${filterAttributes(body)}{`);
  printStatements(p, body.args);
  if (continuing.args.length > 0) printBlock(p, "continuing ", continuing, "}");
  close(p, "}");
}

function printFor(p: Printer, { initializer, condition, update, body }: ForLoop, attributes: string): void {
  p.names.enterScope();
  const start = initializer ? simpleStatementText(p, initializer) : "";
  const test = expressionText(p, condition);
  const step = update ? ` ${simpleStatementText(p, update)}` : "";
  open(p, attributes + (start || step ? `for (${start}; ${test};${step}) {` : `while ${test} {`));
  printStatements(p, body);
  close(p, "}");
  p.names.leaveScope();
}
