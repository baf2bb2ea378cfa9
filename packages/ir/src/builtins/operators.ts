/** The builtin table: operators. `&&`, `||`, `&x` and `*p` are not here, since they do not compute on values. */
import { i32 } from "../types/numeric.ts";
import type { ExactKernel, Kernel, Row } from "./builtin.ts";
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

const operator = (signatures: string[], spirv: string, kernel: Kernel, exact?: ExactKernel): Row => ({
  signatures,
  spirv,
  kernel,
  exact,
});

type Comparison = (a: number | bigint, b: number | bigint) => boolean;

const comparison = (signatures: string[], spirv: string, holds: Comparison): Row =>
  operator(signatures, spirv, (_, a, b) => holds(a, b), holds);

/** Past 64 places, an abstract shift has the same outcome, and a bigint need not grow to show it. */
const places = (count: bigint): bigint => (count > 64n ? 64n : count);

// biome-ignore format: a table reads best with a row to a line
export const BINARY_OPERATORS = {
  "+": operator(ADDITIVE, "FAdd IAdd IAdd", (_, a, b) => a + b, (a, b) => a + b),
  "-": operator(ADDITIVE, "FSub ISub ISub", (_, a, b) => a - b, (a, b) => a - b),
  "*": operator(MULTIPLICATIVE, "FMul IMul IMul", (n, a, b) => n.multiply(a, b), (a, b) => a * b),
  "/": { ...operator(ARITHMETIC, "FDiv SDiv UDiv", divide, (a, b) => a / b), guard: "division" },
  // Vulkan leaves OpSRem undefined for negative operands.
  "%": { ...operator(ARITHMETIC, "FRem - UMod", remainder, (a, b) => a % b), guard: "division" },
  "==": comparison(EQUALITY, "FOrdEqual IEqual IEqual LogicalEqual", (a, b) => a === b),
  "!=": comparison(EQUALITY, "FUnordNotEqual INotEqual INotEqual LogicalNotEqual", (a, b) => a !== b),
  "<": comparison(ORDERING, "FOrdLessThan SLessThan ULessThan", (a, b) => a < b),
  "<=": comparison(ORDERING, "FOrdLessThanEqual SLessThanEqual ULessThanEqual", (a, b) => a <= b),
  ">": comparison(ORDERING, "FOrdGreaterThan SGreaterThan UGreaterThan", (a, b) => a > b),
  ">=": comparison(ORDERING, "FOrdGreaterThanEqual SGreaterThanEqual UGreaterThanEqual", (a, b) => a >= b),
  "&": operator(LOGICAL, "- BitwiseAnd BitwiseAnd LogicalAnd", (_, a, b) => a & b, (a, b) => a & b),
  "|": operator(LOGICAL, "- BitwiseOr BitwiseOr LogicalOr", (_, a, b) => a | b, (a, b) => a | b),
  "^": operator(BITWISE, "BitwiseXor", (_, a, b) => a ^ b, (a, b) => a ^ b),
  "<<": { ...operator(SHIFT, "ShiftLeftLogical", (_, a, b) => a << b, (a, b) => a << places(b)), guard: "shift" },
  ">>": {
    ...operator(SHIFT, "- ShiftRightArithmetic ShiftRightLogical", (n, a, b) => (n.type === i32 ? a >> b : a >>> b), (a, b) => a >> places(b)),
    guard: "shift",
  },
} satisfies Record<string, Row>;

// biome-ignore format: a table reads best with a row to a line
export const UNARY_OPERATORS = {
  "-": operator(["(T) -> T where S: signed"], "FNegate SNegate", (_, a) => -a, (a) => BigInt.asIntN(64, -a)),
  "~": operator(["(T) -> T where S: integer"], "Not", (_, a) => ~a, (a) => ~a),
  "!": operator(["(T) -> T where S: bool"], "LogicalNot", (_, a) => a === 0),
} satisfies Record<string, Row>;
