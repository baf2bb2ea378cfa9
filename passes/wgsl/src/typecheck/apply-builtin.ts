import {
  type Builtin,
  type Expression,
  isAbstract,
  node,
  operandScalar,
  resolveOverload,
  withScalar,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import type { Checker } from "./checker.ts";
import { folded, materialize } from "./conversions.ts";
import { overloadError } from "./overload-errors.ts";

/** Resolves an operator or a builtin function, and converts its abstract operands in place. */
export function applyBuiltin(c: Checker, builtin: Builtin, args: Expression[], span: Span): Expression {
  const overload = resolveOverload(builtin, args);
  if (!overload) throw overloadError(builtin, args, span);
  let anyConstant = false;
  for (let i = 0; i < args.length; i++) {
    const { kind, type } = args[i];
    if (kind !== "constant") continue;
    anyConstant = true;
    if (isAbstract(type)) args[i] = materialize(c, args[i], withScalar(type, operandScalar(overload, i, type)));
  }
  const call = node("builtin", overload.result, builtin, args, span);
  return anyConstant || !builtin.isConst ? folded(c, call) : call;
}
