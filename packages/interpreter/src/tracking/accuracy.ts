/** How far WGSL lets each operation on floats be from our result, from its section "Floating Point Accuracy". */
import { MAX_F16, MAX_F32 } from "@nanoshade/ir";

export interface Format {
  /** A unit in the last place is at most this times the number. */
  readonly epsilon: number;
  readonly leastNormal: number;
  readonly greatest: number;
}

export const F32: Format = { epsilon: 2 ** -23, leastNormal: 2 ** -126, greatest: MAX_F32 };
export const F16: Format = { epsilon: 2 ** -10, leastNormal: 2 ** -14, greatest: MAX_F16 };

/** `result` is one component. An operation on whole vectors is given the sum of the magnitudes of each operand. */
type Bound = (format: Format, result: number, a: number, b: number, c: number) => number;

const { abs, max, sqrt } = Math;

/** Each count includes a unit for our own rounding. */
const units =
  (count: number, ofHalf = count): Bound =>
  (format, result) =>
    (format === F16 ? ofHalf : count) * format.epsilon * abs(result);

/** In another order, a sum is rounded at the size of its terms, and not at that of its result. */
const sum: Bound = ({ epsilon }, _, a, b) => 2 * epsilon * (abs(a) + abs(b));

const wave = (format: Format, x: number): number => (abs(x) > Math.PI ? Infinity : format === F16 ? 2 ** -7 : 2 ** -11);
const nearOne = (format: Format): number => (format === F16 ? 2 ** -7 : 2 ** -21);
const logarithm = (format: Format, result: number, x: number): number =>
  4 * format.epsilon * abs(result) + (x >= 0.5 && x <= 2 ? nearOne(format) : 0);
const exponential = ({ epsilon }: Format, result: number, x: number): number =>
  (4 + 2 * abs(x)) * epsilon * abs(result);
const hyperbolic: Bound = (format, _, x) => 2 * exponential(format, Math.cosh(x), x);
const arctangent = units(4097, 6);

/** The error in the root of a difference that is about `value`, between terms that are about `size`. */
const root = ({ epsilon }: Format, value: number, size: number): number =>
  (8 * epsilon * size) / sqrt(max(value, epsilon * size, Number.MIN_VALUE));

const arcsine: Bound = (format, result, x) =>
  (format === F16 ? 3.91e-3 : 6.81e-5) + arctangent(format, result, 0, 0, 0) + root(format, 1 - x * x, 1);

/** The quotient may be rounded to the other side of a whole number. */
const remainder: Bound = ({ epsilon }, _, a, b) =>
  8 * epsilon * abs(a) + (abs(a / b - Math.round(a / b)) < 4 * epsilon * abs(a / b) ? abs(b) : 0);

/** Squares that are flushed to zero are missing from a length. */
const length = ({ epsilon, leastNormal }: Format, size: number): number => 12 * epsilon * size + 2 * sqrt(leastNormal);

const exact: Bound = () => 0;

const BOUNDS: Readonly<Record<string, Bound | undefined>> = {
  "+": sum,
  "-": sum,
  "*": units(2),
  "/": ({ epsilon, leastNormal }, result, _, b) => (abs(b) > 1 / leastNormal ? Infinity : 4 * epsilon * abs(result)),
  "%": remainder,
  modulo: remainder,
  acos: arcsine,
  asin: arcsine,
  acosh: (format, result, x) => logarithm(format, result, 1) + root(format, x * x - 1, x * x) / x,
  asinh: (format, result, x) => logarithm(format, result, 1) + 16 * format.epsilon * (x < 0 ? 1 + 2 * x * x : 1),
  atan: arctangent,
  atan2: (format, result, y, x) =>
    Math.min(abs(x), abs(y)) < format.leastNormal ? Infinity : arctangent(format, result, y, x, 0),
  atanh: (format, result, x) => logarithm(format, result, 1) + (8 * format.epsilon) / (1 - abs(x)),
  clamp: (_, __, ___, low, high) => max(low - high, 0),
  cos: (format, _, x) => wave(format, x),
  sin: (format, _, x) => wave(format, x),
  tan: (format, result, x) => (wave(format, x) * (1 + abs(result))) / max(abs(Math.cos(x)) - wave(format, x), 0),
  cosh: hyperbolic,
  sinh: hyperbolic,
  tanh: (format, _, x) => (Math.cosh(x) > format.greatest / 2 ? Infinity : 1e-5 + 4 * exponential(format, 1, x)),
  cross: ({ epsilon }, _, a, b) => 4 * epsilon * a * b,
  degrees: units(3),
  radians: units(3),
  // WGSL sets no bound, and asks for a useful result.
  determinant: ({ epsilon }, _, size) => 4 * epsilon * max(size ** 2, (size / 2) ** 4),
  distance: (format, _, a, b) => length(format, a + b),
  length: (format, result) => length(format, result),
  normalize: (format, _, size) => (2 * length(format, size)) / size,
  exp: exponential,
  exp2: exponential,
  fma: ({ epsilon }, _, a, b, c) => 4 * epsilon * (abs(a * b) + abs(c)),
  fract: ({ epsilon }, _, x) => 2 * epsilon * (abs(x) + 1),
  inverseSqrt: units(3),
  log: logarithm,
  log2: logarithm,
  mix: ({ epsilon }, _, x, y, t) => 6 * epsilon * (abs(x) * (1 + abs(t)) + abs(y * t)),
  pow(format, result, x, y) {
    if (x === 0) return Infinity;
    const power = y * Math.log2(x);
    const drift = abs(y) * logarithm(format, Math.log2(x), x) + 2 * format.epsilon * abs(power);
    return abs(result) * (2 ** drift - 1) + exponential(format, result, power);
  },
  quantizeToF16: (_, result, x) =>
    abs(x) < F16.leastNormal ? F16.leastNormal : result === x ? 0 : F16.epsilon * abs(x),
  reflect: ({ epsilon }, _, x, normal) => 12 * epsilon * x * (1 + 2 * normal * normal),
  refract: ({ epsilon }, _, x, normal, ratio) => 4 * sqrt(epsilon) * (1 + ratio) * (1 + x) * (1 + normal) ** 2,
  smoothstep: ({ epsilon }, _, low, high, x) => 16 * epsilon * (1 + (abs(x) + abs(low) + abs(high)) / abs(high - low)),
  sqrt: units(6),
  sample: units(16),
  unpack4x8snorm: units(4),
  unpack4x8unorm: units(4),
  unpack2x16snorm: units(4),
  unpack2x16unorm: units(4),
  unpack2x16float: (_, result) => (abs(result) < F16.leastNormal ? abs(result) : 0),
  ...Object.fromEntries(
    "abs ceil floor max min modf round saturate sign step trunc".split(" ").map((name) => [name, exact]),
  ),
};

/** What is correctly rounded may go either way, unless it gave back its operand. */
const roundedEitherWay: Bound = ({ epsilon }, result, a) => (abs(result) === abs(a) ? 0 : epsilon * abs(result));

export function errorOf(
  name: string,
  format: Format,
  result: number,
  [a = 0, b = 0, c = 0]: readonly number[],
): number {
  return (BOUNDS[name] ?? roundedEitherWay)(format, result, a, b, c);
}
