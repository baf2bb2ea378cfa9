import { Sym } from "../symbol.ts";
import { sameType } from "../types/type.ts";
import { isComposite, type Value } from "../values/value.ts";
import type { Literal, Node } from "./node.ts";

/** Tells 0 from -0. A constant can hold another many times over, so `equal` keeps the pairs that were found to be. */
export function sameValue(a: Value, b: Value, equal?: Map<Value, Set<Value>>): boolean {
  if (Object.is(a, b)) return true;
  if (!isComposite(a) || !isComposite(b) || a.length !== b.length) return false;
  if (equal?.get(a)?.has(b)) return true;
  const pairs = equal ?? (a.some(isComposite) ? new Map<Value, Set<Value>>() : undefined);
  if (!a.every((part, i) => sameValue(part, b[i], pairs))) return false;
  equal?.set(a, (equal.get(a) ?? new Set<Value>()).add(b));
  return true;
}

function sameOp(a: Node, b: Node, renamed: Map<Sym, Sym> | undefined): boolean {
  if (a.kind === "constant" || a.kind === "const") return sameValue(a.op.value, (b.op as Literal).value);
  if (a.kind === "let" || a.kind === "var" || a.kind === "labelled") {
    renamed?.set(a.op, b.op as Sym);
    return sameType(a.op.type, (b.op as Sym).type);
  }
  if (a.op instanceof Sym) return (renamed?.get(a.op) ?? a.op) === b.op;
  return a.op === b.op || (Array.isArray(a.op) && JSON.stringify(a.op) === JSON.stringify(b.op));
}

/**
 * Whether two expressions, or two statements, are the same operations on the same operands. Spans do not count, nor do
 * the names of what the two declare. `renamed` gives the symbol of `b` that stands for each of some symbols of `a`.
 * Equal expressions can still give different values, if they read memory or have effects.
 */
export function sameNode(a: Node, b: Node, renamed?: Map<Sym, Sym>): boolean {
  if (a === b && !renamed) return true;
  if (a.kind !== b.kind || a.args.length !== b.args.length || !sameType(a.type, b.type)) return false;
  const symbols = renamed ?? (a.type.kind === "void" ? new Map<Sym, Sym>() : undefined);
  if (!sameOp(a, b, symbols)) return false;
  for (let i = 0; i < a.args.length; i++) if (!sameNode(a.args[i], b.args[i], symbols)) return false;
  return true;
}
