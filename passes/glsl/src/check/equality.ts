/** `==` and `!=` of GLSL compare whole values of any type, and give one boolean. */

import {
  bool,
  type Expression,
  functionOf,
  isComposite,
  node,
  partCount,
  partOf,
  partType,
  Scalars,
  Sym,
  sameType,
  type Type,
  type Value,
} from "@nanoshade/ir";
import { typeName } from "../interface.ts";
import type { Checker } from "./checker.ts";

function equalValues(a: Value, b: Value, type: Type, known = new Map<Value, Value>()): boolean {
  if (!isComposite(a)) return a === b;
  // A constant can hold another many times over.
  if (known.get(a) === b) return true;
  for (let i = 0; i < partCount(type); i++) {
    if (!equalValues(partOf(a, type, i), partOf(b, type, i), partType(type, i), known)) return false;
  }
  known.set(a, b);
  return true;
}

/** Joins conditions. Past a few it does so by halves, so that a long list does not nest deeply. */
export function joined(c: Checker, operator: "&&" | "||", terms: readonly Expression[]): Expression {
  const half = terms.length >> 1;
  const parts =
    terms.length <= 16 ? terms : [terms.slice(0, half), terms.slice(half)].map((part) => joined(c, operator, part));
  return parts.reduce((a, b) => node("logical", bool, operator, [a, b], c.span));
}

function comparerFor(c: Checker, type: Type): Sym {
  const known = c.comparers.find(({ parameters }) => sameType(parameters[0].symbol.type, type));
  if (known) return known.symbol;
  const parameters = ["a", "b"].map((name) => ({ symbol: new Sym("parameter", name, type) }));
  const [a, b] = parameters.map(({ symbol }) => c.use(symbol));
  const body = c.block(() => {
    if (type.kind === "array") {
      c.forRange(c.u32(0), c.u32(type.count), 1, (i) => {
        c.if(compare(c, "!=", c.index(a, i), c.index(b, i)), () => c.return(c.constant(bool, 0)));
      });
      c.return(c.constant(bool, 1));
    } else
      c.return(
        joined(
          c,
          "&&",
          Array.from({ length: partCount(type) }, (_, i) => compare(c, "==", c.part(a, i), c.part(b, i))),
        ),
      );
  });
  const symbol = new Sym("function", `equal_${typeName(type).replace(/\[/g, "_").replace(/\]/g, "")}`, bool);
  c.comparers.push(functionOf({ symbol, name: symbol.name, parameters, locals: [] }, body));
  return symbol;
}

export function compare(c: Checker, operator: "==" | "!=", left: Expression, right: Expression): Expression {
  const { type } = left;
  // WGSL's own `!=` may be false for a NaN, and `x != x` is how many shaders test for one.
  const mayBeUnordered = type.bit === Scalars.f32 && left.kind !== "constant" && right.kind !== "constant";
  if (operator === "!=" && mayBeUnordered) return c.not(compare(c, "==", left, right));
  if (type.kind === "scalar") return c.op(operator, left, right);
  if (type.kind === "vector") return c.op(operator === "==" ? "all" : "any", c.op(operator, left, right));
  const isEqual =
    left.kind === "constant" && right.kind === "constant"
      ? c.constant(bool, Number(equalValues(left.op.value, right.op.value, type)))
      : c.call(comparerFor(c, type), [left, right]);
  return operator === "==" ? isEqual : c.not(isEqual);
}
