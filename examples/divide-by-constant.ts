import { i32 } from "nanoshade/ir";
import { type Conditions, rule, rulePass, template } from "nanoshade/rules";

/** The high word of a product, from the four products of the halves. */
const multiplyHigh = template.function`
  fn multiply_high(a: u32, b: u32) -> u32 {
    let low = (a & 0xffff) * (b & 0xffff);
    let middle = (a >> 16) * (b & 0xffff) + (low >> 16);
    let other = (a & 0xffff) * (b >> 16) + (middle & 0xffff);
    return (a >> 16) * (b >> 16) + (middle >> 16) + (other >> 16);
  }`;

/** The multiplier has 33 bits. Its top bit adds `x` once more, in two halves so that the sum cannot overflow. */
const divide = template.function`
  fn divide(x: u32, multiplier: u32, shift: u32) -> u32 {
    let high = ${multiplyHigh}(x, multiplier);
    return (high + ((x - high) >> 1)) >> shift;
  }`;

/** The least n for which 2 ** n is at least the divisor. */
const bitsFor = (divisor: number): number => 32 - Math.clz32(divisor - 1);

/** 2 ** (32 + n) / divisor, rounded up, less its top bit. */
const multiplierFor = (divisor: number): bigint =>
  (1n << BigInt(32 + bitsFor(divisor))) / BigInt(divisor) + 1n - (1n << 32n);

const conditions: Conditions = {
  constants: ["$d"],
  where: ({ $d }) => Math.abs($d) > 1,
  computed: {
    $multiplier: ({ $d }) => multiplierFor(Math.abs($d)),
    $shift: ({ $d }) => bitsFor(Math.abs($d)) - 1,
  },
  functions: [divide],
};

export const unsigned = rule("$x / $d", "divide($x, $multiplier, $shift)", conditions);

/** The least i32 is its own `abs`, which is right as a u32. */
export const signed = rule("$x / $d", "i32(divide(u32(abs($x)), $multiplier, $shift)) * (sign($x) * sign($d))", {
  ...conditions,
  types: { $x: i32, $d: i32 },
});

/**
 * Divides by a constant with a multiplication, by the method of Granlund and Montgomery.
 *
 * Before: `x / 7u`
 * After:  `divide(x, 613566757u, 2u)`
 */
export default rulePass("divide-by-constant", [unsigned, signed], {
  summary: "Divides by a constant with a multiplication",
});
