/**
 * Signatures are written much as the WGSL specification writes them: `(T, T<u32>) -> T where S: integer`.
 *
 * - `S` is one scalar type from the set after `where`, and `I` is i32 or u32, chosen anew for each parameter.
 * - `T` is `S` or `vecN<S>`. `T<bool>` has the same shape and another scalar.
 * - `N`, `C`, `R` and `K` are sizes, as in `matCxR<S>`.
 * - `ptr<atomic<S>>`, `ptr<array>` and `ptr<workgroup>` are pointers, and `pointee` is what the last one points to.
 * - `modf<T>` and the like are the structures that those builtins return.
 */
import { SCALAR_TYPES, Scalars } from "../types/numeric.ts";
import type { StructType } from "../types/type.ts";
import { interned } from "../words.ts";

export type Shape =
  | "scalar"
  | "scalar-or-vector"
  | "vector"
  | "matrix"
  | "ptr<atomic<S>>"
  | "ptr<array>"
  | "ptr<workgroup>"
  | "pointee"
  | "void";

export interface Pattern {
  readonly shape: Shape;
  /** The bits of the scalars that it may be made of, or 0 for `S`. */
  readonly scalars: number;
  /** Components or columns, then rows: a size from 2 to 4, or `FIRST_VARIABLE` and up for a size variable. */
  readonly count: number;
  readonly rows: number;
  readonly resultOf: StructType["resultOf"];
}

export interface Signature {
  readonly text: string;
  readonly parameters: readonly Pattern[];
  readonly result: Pattern;
  /** The bits of the scalars that `S` may be. */
  readonly scalars: number;
}

export const FIRST_VARIABLE = 5;

const SCALAR_SETS: Readonly<Record<string, number>> = {
  ...Object.fromEntries(SCALAR_TYPES.map(({ name, bit }) => [name, bit])),
  S: 0,
  I: Scalars.i32 | Scalars.u32,
  integer: Scalars.integer,
  float: Scalars.float,
  numeric: Scalars.numeric,
  signed: Scalars.numeric & ~Scalars.u32,
  concrete: Scalars.numeric & ~Scalars.abstract,
};

const sizeOf = (letter: string): number => Number(letter) || FIRST_VARIABLE + "NCRK".indexOf(letter);

export function parsePattern(text: string): Pattern {
  const pattern = (shape: Shape, scalar = "S", count = "N", rows = "N"): Pattern => ({
    shape,
    scalars: SCALAR_SETS[scalar],
    count: sizeOf(count),
    rows: sizeOf(rows),
    resultOf: undefined,
  });
  if (/^(ptr<|pointee|void)/.test(text)) return pattern(interned(text as Shape));
  const [head, argument] = text.split(/[<>]/);
  if (head === "T") return pattern("scalar-or-vector", argument);
  if (head.startsWith("vec")) return pattern("vector", argument, head[3]);
  if (head.startsWith("mat")) return pattern("matrix", argument, head[3], head[5]);
  return argument ? { ...parsePattern(argument), resultOf: head as Pattern["resultOf"] } : pattern("scalar", head);
}

export function parseSignature(text: string): Signature {
  const [, parameters, result = "void", sets = "bool"] = /^\((.*)\)(?: -> (\S+))?(?: where S: (.+))?$/.exec(text) ?? [];
  return {
    text,
    parameters: parameters ? parameters.split(", ").map(parsePattern) : [],
    result: parsePattern(result),
    scalars: sets.split(" | ").reduce((bits, set) => bits | SCALAR_SETS[set], 0),
  };
}
