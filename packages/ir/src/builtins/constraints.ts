/** Operands that are rejected as soon as their values are known, even if the rest of the call is not. */
import type { Expression } from "../tree/node.ts";
import { abstractFloat, f16, i32, scalarOf } from "../types/numeric.ts";
import { componentOf, isComposite, type Scalar, type Value } from "../values/value.ts";
import type { Constraint } from "./builtin.ts";

const known = (arg: Expression): Value | undefined => (arg.kind === "constant" ? arg.op.value : undefined);

/** Whether the operands are both known, and some pair of their components passes the test. */
export function anyPair(a: Expression, b: Expression, test: (x: Scalar, y: Scalar) => boolean): boolean {
  const left = known(a);
  const right = known(b);
  if (left === undefined || right === undefined) return false;
  const count = isComposite(left) ? left.length : isComposite(right) ? right.length : 1;
  for (let i = 0; i < count; i++) if (test(componentOf(left, i), componentOf(right, i))) return true;
  return false;
}

export const anyOutside = (arg: Expression, low: number, high: number): boolean =>
  anyPair(arg, arg, (x) => x < low || x > high);

export const inRange = (arg: Expression, what: string, low: number, high: number): string | undefined =>
  anyOutside(arg, low, high) ? `the ${what} must be from ${low} to ${high}` : undefined;

export const constantInRange = (arg: Expression, what: string, low: number, high: number): string | undefined =>
  known(arg) === undefined ? `the ${what} must be a const-expression` : inRange(arg, what, low, high);

export const offsetAndComponent: Constraint = (args, { row }) => {
  const last = args[args.length - 1];
  // Of a sampling function's operands, only the offset can be a vector of integers.
  const hasOffset = last.type.kind === "vector" && last.type.scalar === i32;
  const hasComponent = row.texture?.action === "gather" && args[0].type.kind !== "texture";
  return (
    (hasOffset ? constantInRange(last, "offset", -8, 7) : undefined) ??
    (hasComponent ? constantInRange(args[0], "component", 0, 3) : undefined)
  );
};

/** It is that of `exp2(y * log2(x))`. */
export const powDomain: Constraint = ([base, exponent]) =>
  anyPair(base, exponent, (x, y) => x < 0 || (x === 0 && y <= 0))
    ? "'pow' is not defined for these operands"
    : undefined;

export const exponentLimit: Constraint = ([fraction, exponent]) => {
  const scalar = scalarOf(fraction.type);
  const limit = scalar === f16 ? 16 : scalar === abstractFloat ? 1024 : 128;
  return anyOutside(exponent, -Infinity, limit) ? `the exponent must be at most ${limit}` : undefined;
};
