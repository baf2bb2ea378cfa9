/** The builtin table: operators. `&&`, `||`, `&x` and `*p` are not here, since they do not compute on values. */

import { i32 } from "../types/numeric.ts";
import type { Comparison, ExactKernel, Kernel, Row } from "./builtin.ts";
import { GUARDED_DIVISION, GUARDED_SHIFT } from "./guards.ts";
import { divide, remainder } from "./kernels.ts";

const ARITHMETIC = [
  "(T, T) -> T where S: numeric",
  "(vecN<S>, S) -> vecN<S> where S: numeric",
  "(S, vecN<S>) -> vecN<S> where S: numeric",
];
const ADDITIVE = [...ARITHMETIC, "(matCxR<S>, matCxR<S>) -> matCxR<S> where S: float"];
const MULTIPLICATIVE = [
  ...ARITHMETIC,
  "(matCxR<S>, vecC<S>) -> vecR<S> where S: float",
  "(vecR<S>, matCxR<S>) -> vecC<S> where S: float",
  "(matKxR<S>, matCxK<S>) -> matCxR<S> where S: float",
  "(matCxR<S>, S) -> matCxR<S> where S: float",
  "(S, matCxR<S>) -> matCxR<S> where S: float",
];
const EQUALITY = ["(T, T) -> T<bool> where S: numeric | bool"];
const ORDERING = ["(T, T) -> T<bool> where S: numeric"];
const BITWISE = ["(T, T) -> T where S: integer"];
const LOGICAL = ["(T, T) -> T where S: integer | bool"];
const SHIFT = ["(T, T<u32>) -> T where S: integer"];

const operator = (signatures: string[], kernel: Kernel, exact?: ExactKernel): Row => ({
  signatures,
  kernel,
  exact,
});

type Relation = (a: number | bigint, b: number | bigint) => boolean;

const comparing = (comparison: Comparison, holds: Relation): Row => ({
  ...operator(comparison.lesser === undefined ? EQUALITY : ORDERING, (_, a, b) => holds(a, b), holds),
  comparison,
});

/** Past 64 places, an abstract shift has the same outcome, and a bigint need not grow to show it. */
const places = (count: bigint): bigint => (count > 64n ? 64n : count);

// biome-ignore format: a table reads best with a row to a line
export const BINARY_OPERATORS = {
  "+": operator(ADDITIVE, (_, a, b) => a + b, (a, b) => a + b),
  "-": operator(ADDITIVE, (_, a, b) => a - b, (a, b) => a - b),
  "*": operator(MULTIPLICATIVE, (n, a, b) => n.multiply(a, b), (a, b) => a * b),
  "/": { ...operator(ARITHMETIC, divide, (a, b) => a / b), ...GUARDED_DIVISION },
  "%": { ...operator(ARITHMETIC, remainder, (a, b) => a % b), ...GUARDED_DIVISION },
  "==": comparing({ opposite: "!=", orEqual: true }, (a, b) => a === b),
  "!=": comparing({ opposite: "==", orEqual: false }, (a, b) => a !== b),
  "<": comparing({ opposite: ">=", lesser: 0, orEqual: false }, (a, b) => a < b),
  "<=": comparing({ opposite: ">", lesser: 0, orEqual: true }, (a, b) => a <= b),
  ">": comparing({ opposite: "<=", lesser: 1, orEqual: false }, (a, b) => a > b),
  ">=": comparing({ opposite: "<", lesser: 1, orEqual: true }, (a, b) => a >= b),
  "&": operator(LOGICAL, (_, a, b) => a & b, (a, b) => a & b),
  "|": operator(LOGICAL, (_, a, b) => a | b, (a, b) => a | b),
  "^": operator(BITWISE, (_, a, b) => a ^ b, (a, b) => a ^ b),
  "<<": { ...operator(SHIFT, (_, a, b) => a << b, (a, b) => a << places(b)), ...GUARDED_SHIFT, overflows: true },
  ">>": {
    ...operator(SHIFT, (n, a, b) => (n.type === i32 ? a >> b : a >>> b), (a, b) => a >> places(b)),
    ...GUARDED_SHIFT,
  },
} satisfies Record<string, Row>;

// biome-ignore format: a table reads best with a row to a line
export const UNARY_OPERATORS = {
  "-": { ...operator(["(T) -> T where S: signed"], (_, a) => -a, (a) => BigInt.asIntN(64, -a)), overflows: false },
  "~": operator(["(T) -> T where S: integer"], (_, a) => ~a, (a) => ~a),
  "!": operator(["(T) -> T where S: bool"], (_, a) => a === 0),
} satisfies Record<string, Row>;
