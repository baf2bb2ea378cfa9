import { type Expression, Scalars } from "@nanoshade/ir";

const SPECIALIZABLE_FUNCTIONS = new Set(["select", "min", "max", "clamp", "modulo"]);

/** Whether SPIR-V can compute this when a pipeline is created, which it can for integer and boolean scalars only. */
export function isSpecializable(expression: Expression): boolean {
  const { kind, type, args } = expression;
  if (kind === "constant") return true;
  if (type.kind !== "scalar" || type.bit & Scalars.float) return false;
  if (expression.kind === "builtin" && expression.op.form === "function") {
    if (!SPECIALIZABLE_FUNCTIONS.has(expression.op.name)) return false;
  }
  return kind !== "member" && kind !== "index" && args.every(isSpecializable);
}
