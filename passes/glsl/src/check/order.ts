/** An expression of GLSL can need statements, as `i++` does. These keep what came before it in the source before it. */

import {
  type Expression,
  Has,
  type Node,
  type PointerType,
  rootOf,
  type Statement,
  type Sym,
  walk,
  walkWhere,
} from "@nanoshade/ir";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import type { Operand } from "./operand.ts";

const TOUCHES_MEMORY = Has.Read | Has.Effect;

/** An operand that is further back than this is evaluated without asking, or a long list would take quadratic time. */
const MAX_WAITING = 16;

/** The variable or the parameter that a pointer leads into. */
export const rootSymbol = (pointer: Expression): Sym => rootOf(pointer).op as Sym;

export const isOwnMemory = ({ type }: Expression): boolean =>
  ["function", "private", "output"].includes((type as PointerType).space);

/** Whether an expression may give another value, or have other effects, if it is put off until after some code. */
export function disturbs(c: Checker, code: readonly Node[], expression: Expression): boolean {
  if (!(expression.has & TOUCHES_MEMORY)) return false;
  const has = code.reduce((bits, node) => bits | node.has, 0);
  if (expression.has & Has.Effect) return (has & TOUCHES_MEMORY) !== 0;
  if (!(has & Has.Effect)) return false;
  const written = new Set<Sym>();
  for (const root of code) {
    walkWhere(root, Has.Effect, ({ kind, args }) => {
      if (kind !== "store" && kind !== "call") return;
      for (const arg of args) if (arg.type.kind === "pointer") written.add(rootSymbol(arg));
    });
  }
  let isDisturbed = false;
  walk(expression, (node) => {
    if (node.type.kind !== "pointer" || (node.kind !== "variable" && node.kind !== "value")) return;
    if (!isOwnMemory(node)) isDisturbed ||= node.type.access !== "read" || node.type.space === "handle";
    else if (written.has(node.op)) isDisturbed = true;
    else if (has & Has.Call && node.op.kind === "global") {
      isDisturbed ||= c.awaitedBodies > 0 || (c.firstWriters.get(node.op) ?? c.current) !== c.current;
    }
  });
  return isDisturbed;
}

/** Adds statements, after first evaluating those of the earlier operands that they would disturb. */
export function emitAfter(c: Checker, earlier: Operand[], statements: readonly Statement[]): void {
  if (statements.length === 0) return;
  const code: Node[] = [...statements];
  const disturbed: number[] = [];
  for (let i = earlier.length - 1; i >= 0; i--) {
    const { node } = earlier[i];
    if (!(node.has & TOUCHES_MEMORY) || (earlier.length - i <= MAX_WAITING && !disturbs(c, code, node))) continue;
    disturbed.push(i);
    if (node.has & Has.Effect) code.push(node);
  }
  for (const i of disturbed.reverse()) earlier[i] = { ...earlier[i], node: c.pin(earlier[i].node) };
  c.emitAll(statements);
}

/** Adds the operand that `check` gives to those that are evaluated before it. */
export function pushOperand(c: Checker, earlier: Operand[], check: () => Operand): void {
  const { statements, result } = c.capture(check);
  emitAfter(c, earlier, statements);
  earlier.push(result);
}

/** The values of some expressions, which are evaluated from left to right. */
export function valuesOf(c: Checker, expressions: readonly Syntax.Expression[]): Operand[] {
  const values: Operand[] = [];
  for (const expression of expressions) pushOperand(c, values, () => c.value(expression));
  return values;
}

/** The same values, which can now be evaluated in any order. */
export function inAnyOrder(c: Checker, values: readonly Expression[]): readonly Expression[] {
  const ordered = values.filter(({ has }) => has & TOUCHES_MEMORY);
  if (ordered.length < 2 || !ordered.some(({ has }) => has & Has.Effect)) return values;
  return values.map((value) => (ordered.includes(value) ? c.pin(value) : value));
}

function isPath({ kind, args }: Expression): boolean {
  return (
    args.length === 0 ||
    ((kind === "load" || kind === "member" || kind === "index" || kind === "swizzle") && args.every(isPath))
  );
}

/** A value that can be used several times before anything is next written. */
export const reusable = (c: Checker, value: Expression): Expression =>
  isPath(value) && !(value.has & Has.Effect) ? value : c.let(value);

export const allReusable = (c: Checker, values: readonly Expression[]): Expression[] =>
  inAnyOrder(c, values).map((value) => reusable(c, value));
