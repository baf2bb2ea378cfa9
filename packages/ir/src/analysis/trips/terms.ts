/** Scalars that are computed from the values that counters have at the start of a trip. */

import { evaluateBuiltin } from "../../builtins/evaluate.ts";
import type { Sym } from "../../symbol.ts";
import type { BuiltinCall, Expression, Node } from "../../tree/node.ts";
import { bool, Scalars, scalarOf } from "../../types/numeric.ts";
import { storedType } from "../../types/type.ts";
import { arithmeticOf } from "../../values/arithmetic.ts";

/** A variable or a phi, as it is at the start of a trip of one loop. */
export interface CounterTerm {
  readonly kind: "counter";
  readonly symbol: Sym;
  readonly height: 1;
}

/** `undefined` is a value of which nothing is known. */
export type Term =
  | undefined
  | CounterTerm
  | { readonly kind: "number"; readonly value: number; readonly height: 1 }
  | { readonly kind: "choice"; readonly operands: readonly Term[]; readonly height: number }
  | {
      readonly kind: "operation";
      readonly node: Expression;
      readonly operands: readonly Term[];
      readonly height: number;
    };

/** A term can hold another twice, so the work on it may double with each level. */
const MAX_HEIGHT = 8;

export const numberTerm = (value: number): Term => ({ kind: "number", value, height: 1 });

const heightOver = (operands: readonly Term[]): number => 1 + Math.max(...operands.map((each) => each?.height ?? 0));

const isSameTerm = (a: Term, b: Term): boolean =>
  a === b || (a?.kind === "number" && b?.kind === "number" && Object.is(a.value, b.value));

/** `yes` if the condition holds, and otherwise `no`. */
export function choiceTerm(condition: Term, yes: Term, no: Term): Term {
  if (condition?.kind === "number") return condition.value ? yes : no;
  // A condition is known on each of its own sides, which is how a lowered `&&` or `||` shows itself.
  const [first, second] = [yes, no].map((side, i) => (side && side === condition ? numberTerm(1 - i) : side));
  if (isSameTerm(first, second)) return first;
  const operands = [condition, first, second];
  const height = heightOver(operands);
  return height > MAX_HEIGHT ? undefined : { kind: "choice", operands, height };
}

const isFloat = ({ type }: Node): boolean => (type.bit & Scalars.float) !== 0;

/** A device may round a float either way, or flush a small one, so only a result that needs neither is known. */
function floatResult({ op, type }: BuiltinCall, [a, b]: readonly number[]): number | undefined {
  const exact = op.name === "*" ? a * b : b === undefined ? undefined : { "+": a + b, "-": a - b }[op.name];
  const isKept = exact !== undefined && (op.name === "*" || exact - a === (op.name === "+" ? b : -b));
  return isKept && arithmeticOf(scalarOf(type), false).round(exact) === exact ? exact : undefined;
}

const isOrdinary = (value: number): boolean =>
  value === 0 || (Math.abs(value) >= 2 ** -14 && Math.abs(value) < 2 ** 24);

function applied(node: Expression, operands: readonly number[]): number | undefined {
  const args: readonly Expression[] = node.args;
  if (args.some((arg, i) => isFloat(arg) && !isOrdinary(operands[i]))) return undefined;
  if (node.kind !== "builtin") {
    const [value] = operands;
    if (isFloat(node) || isFloat(args[0])) {
      const isExact = node.kind === "convert" && Number.isInteger(value) && value >= 0 && value <= 2048;
      if (!isExact) return undefined;
    }
    return node.type === bool ? Number(value !== 0) : arithmeticOf(scalarOf(node.type), false).round(value);
  }
  if (isFloat(node)) return floatResult(node, operands);
  const types = args.map(({ type }) => type);
  return evaluateBuiltin(node.op, types, operands, false) as number;
}

export function operationTerm(node: Expression, operands: readonly Term[]): Term {
  if (node.type.kind !== "scalar" || node.args.some(({ type }) => type.kind !== "scalar")) return undefined;
  if (node.kind === "builtin") {
    const { name, isConst, row } = node.op;
    const [a, b, c] = operands;
    if (!isConst || row.foreign) return undefined;
    if (name === "select") return choiceTerm(c, b, a);
    if (node.type === bool && name === "&") return choiceTerm(a, b, numberTerm(0));
    if (node.type === bool && name === "|") return choiceTerm(a, numberTerm(1), b);
    if (name === "!") return choiceTerm(a, numberTerm(0), numberTerm(1));
  } else if (node.kind !== "convert" && node.kind !== "bitcast") return undefined;
  const term = { kind: "operation", node, operands, height: heightOver(operands) } as const;
  if (term.height > MAX_HEIGHT || operands.every((each) => !each)) return undefined;
  const value = termValue(term, NO_VALUES);
  return value === undefined ? term : numberTerm(value);
}

export type Values = ReadonlyMap<CounterTerm, number | undefined>;

const NO_VALUES: Values = /* @__PURE__ */ new Map();

export function termValue(term: Term, values: Values): number | undefined {
  if (!term) return undefined;
  if (term.kind === "number") return term.value;
  if (term.kind === "counter") return values.get(term);
  const operands = term.operands.map((operand) => termValue(operand, values));
  if (term.kind === "operation")
    return operands.includes(undefined) ? undefined : applied(term.node, operands as number[]);
  const [condition, yes, no] = operands;
  return condition === undefined ? (Object.is(yes, no) ? yes : undefined) : condition ? yes : no;
}

/** The counters that a term is computed from. */
export const countersIn = (term: Term): CounterTerm[] =>
  !term || term.kind === "number" ? [] : term.kind === "counter" ? [term] : term.operands.flatMap(countersIn);

/** An integer term as a counter plus a constant, in 32 bits of either sign. */
export function asOffset(term: Term): { counter: CounterTerm; offset: number } | undefined {
  if (term?.kind === "counter") return isIntegerCounter(term) ? { counter: term, offset: 0 } : undefined;
  if (term?.kind !== "operation" || !(term.node.type.bit & Scalars.integer)) return undefined;
  const { node, operands } = term;
  if (node.kind !== "builtin") return asOffset(operands[0]);
  const isSum = node.op.name === "+";
  const [rest, amount] = isSum && operands[0]?.kind === "number" ? operands.toReversed() : operands;
  const inner = (isSum || node.op.name === "-") && amount?.kind === "number" ? asOffset(rest) : undefined;
  if (!inner || amount?.kind !== "number") return undefined;
  return { counter: inner.counter, offset: (inner.offset + (isSum ? amount.value : -amount.value)) | 0 };
}

const isIntegerCounter = ({ symbol }: CounterTerm): boolean => (storedType(symbol.type).bit & Scalars.integer) !== 0;
