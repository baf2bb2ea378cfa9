/** The leeway of arithmetic: how far its result may be from ours, given how far its operands may be. */
import { roundToF16 } from "@nanoshade/ir";
import { type ScalarName, scalarsIn } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { Code } from "../machine/code.ts";
import type { Computation, Cooperation } from "../machine/flow.ts";
import type { Lane } from "../machine/lane.ts";
import type { Latitude } from "../probe.ts";
import { errorOf, F16, F32, type Format } from "./accuracy.ts";

/** The leeway of a value that may be anything. That of an integer or a boolean is this or 0. */
export const OPEN = Infinity;

const { abs, max } = Math;

/** How far a number may move when it is held as an f16, which may be rounded either way or flushed. */
export function halvingError(value: number): number {
  if (!(abs(value) <= F16.greatest)) return OPEN;
  if (abs(value) < F16.leastNormal) return abs(value);
  return roundToF16(value) === value ? 0 : F16.epsilon * abs(value);
}

/** These say what they do with a NaN or an infinity. */
const TAKE_ANY_FLOAT = new Set(["isNan", "isInf", "minNumber", "maxNumber", "clampNumber"]);
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "step"]);
/** These repeat, so that the two ends of a wide range say nothing of what lies between. */
const PERIODIC = new Set(["fract", "modf", "sin", "cos", "tan", "%", "modulo", "sample"]);
/** These jump. The ends of a range show most of a jump that lies between them, but not all. */
const SAWTEETH = new Set(["fract", "frexp", "modf", "%", "modulo"]);
const WIDE = 1 / 16;
/** No builtin overflows with operands that are all smaller. The least that does is `exp` of an f16. */
const LEAST_TO_OVERFLOW = 11;

interface Scalar {
  readonly at: number;
  readonly scalar: ScalarName;
}

const scalarsOf = ({ at, layout }: Operand): Scalar[] => scalarsIn(layout).map((scalar, i) => ({ at: at + i, scalar }));

export class FloatLeeway {
  overflows = false;
  private readonly floats: Latitude["floats"];
  /** What an f32 may be computed as. */
  private readonly single: Format;

  constructor(floats: Latitude["floats"]) {
    this.floats = floats;
    this.single = floats === "half" ? F16 : F32;
  }

  /** For one of the machine's own instructions on f32. */
  ofInstruction(code: number, a: number, b: number, leewayOfA: number, leewayOfB: number): number {
    const [x, y] = [this.flushed(a, leewayOfA, this.single), this.flushed(b, leewayOfB, this.single)];
    if (!Number.isFinite(a + b + x + y)) return OPEN;
    if (code > Code.FloatDivide) return x + y > 0 && abs(a - b) <= x + y ? OPEN : 0;
    const result = Math.fround([a + b, a - b, a * b, a / b][code]);
    this.overflows ||= abs(result) === Infinity && (b !== 0 || y > 0);
    if (!Number.isFinite(result)) return OPEN;
    const inherited =
      code === Code.FloatMultiply
        ? abs(a) * y + abs(b) * x + x * y
        : code === Code.FloatDivide
          ? (x + abs(result) * y) / max(abs(b) - y, 0)
          : x + y;
    return this.rounded("+-*/"[code], this.single, result, [a, b], inherited);
  }

  /**
   * Sets the leeway of a computation that has just been made. `isOpen` tells the components for which it reported an
   * open result, and `again` repeats it, or gives false if it then has none.
   */
  ofComputation(
    { kind, name, operands, result }: Computation,
    lane: Lane,
    leeway: Float64Array,
    isOpen: (component: number) => boolean,
    again: () => boolean,
  ): void {
    const inputs = operands.map(scalarsOf);
    const outputs = scalarsOf(result);
    const read = ({ at, scalar }: Scalar): number => lane.read(at, scalar);
    const slack = (input: Scalar): number => {
      const format = this.formatOf(input.scalar);
      return format ? this.flushed(read(input), leeway[input.at], format) : leeway[input.at] && OPEN;
    };
    const inherited = this.spread(inputs.flat(), outputs, lane, slack, again);
    for (const [i, output] of outputs.entries()) {
      const own = kind === "each" ? inputs.map((parts) => [parts[parts.length > 1 ? i : 0]]) : inputs;
      const values = own.map((parts) =>
        kind === "each" ? read(parts[0]) : sumOf(parts.map((part) => abs(read(part)))),
      );
      const total = sumOf(own.flat().map(slack));
      const value = read(output);
      const isUndefined = isOpen(i) && !(TAKE_ANY_FLOAT.has(name) && Number.isFinite(value));
      this.overflows ||= isUndefined && !Number.isNaN(value) && couldOverflow(values);
      const isClose = COMPARISONS.has(name) && total > 0 && abs(values[0] - values[1]) <= total;
      const format = this.formatOf(output.scalar);
      if (SAWTEETH.has(name)) inherited[i] *= 2;
      if (isUndefined || total === OPEN || isClose || (PERIODIC.has(name) && total > WIDE)) leeway[output.at] = OPEN;
      else leeway[output.at] = format ? this.rounded(name, format, value, values, inherited[i]) : inherited[i] && OPEN;
    }
  }

  /** For one component of an operation on a subgroup, from that component in each of its invocations. */
  ofCooperation(
    { name }: Cooperation,
    scalar: ScalarName,
    values: readonly number[],
    leeways: readonly number[],
  ): number {
    const format = this.formatOf(scalar);
    if (!format || this.floats === "exact") return sumOf(leeways) && OPEN;
    const slacks = values.map((value, i) => this.flushed(value, leeways[i], format));
    if (name !== "+" && name !== "*") return max(...slacks);
    const rounding = this.floats !== "flushed" ? 2 * values.length * format.epsilon : 0;
    if (name === "+") return sumOf(slacks) + rounding * sumOf(values.map(abs)) + format.leastNormal;
    // A scan gives the product of any first few.
    let [product, widened, worst] = [1, 1, 0];
    for (const [i, value] of values.entries()) {
      [product, widened] = [product * abs(value), widened * (abs(value) + slacks[i]) + format.leastNormal];
      worst = max(worst, widened * (1 + rounding) - product);
    }
    return Number.isNaN(worst) ? OPEN : worst;
  }

  /** Moves each operand to both ends of its leeway in turn, and adds up how far each result moves. */
  private spread(
    inputs: readonly Scalar[],
    outputs: readonly Scalar[],
    lane: Lane,
    slack: (input: Scalar) => number,
    again: () => boolean,
  ): number[] {
    const totals = outputs.map(() => 0);
    const loose = inputs.filter((input) => slack(input) > 0 && slack(input) < OPEN);
    if (loose.length === 0) return totals;
    const results = outputs.map(({ at, scalar }) => lane.read(at, scalar));
    for (const input of loose) {
      const [bits, value] = [lane.ints[input.at], lane.floats[input.at]];
      const distance = max(slack(input), abs(value) * F32.epsilon);
      const [below, above] = [value - distance, value + distance].map((moved) => {
        lane.floats[input.at] = moved;
        const isDefined = again();
        return outputs.map(({ at, scalar }, i) => (isDefined ? abs(lane.read(at, scalar) - results[i]) : OPEN));
      });
      lane.ints[input.at] = bits;
      for (const i of totals.keys()) totals[i] += Number.isNaN(below[i] + above[i]) ? OPEN : max(below[i], above[i]);
    }
    again();
    return totals;
  }

  private formatOf(scalar: ScalarName): Format | undefined {
    return scalar === "f32" ? this.single : scalar === "f16" ? F16 : undefined;
  }

  private flushed(value: number, leeway: number, { leastNormal }: Format): number {
    if (this.floats === "exact") return leeway;
    if (this.floats === "half") return leeway + halvingError(value);
    return abs(value) < leastNormal ? max(leeway, abs(value)) : leeway;
  }

  private rounded(
    name: string,
    format: Format,
    result: number,
    operands: readonly number[],
    inherited: number,
  ): number {
    if (this.floats === "exact") return inherited === 0 ? 0 : OPEN;
    const leeway = inherited + (this.floats !== "flushed" ? errorOf(name, format, result, operands) : 0);
    if (!(abs(result) + leeway <= format.greatest) && (leeway !== 0 || !Number.isFinite(result))) return OPEN;
    // This also covers the sign of a zero, which may be ignored.
    return abs(result) - leeway < format.leastNormal ? leeway + format.leastNormal : leeway;
  }
}

export const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);

const couldOverflow = (values: readonly number[]): boolean =>
  values.every((value) => Number.isFinite(value) && value !== 0) &&
  values.some((value) => abs(value) >= LEAST_TO_OVERFLOW);
