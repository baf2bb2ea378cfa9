/**
 * Programs that take integers through every value of a small range, and test a result at its true least and greatest
 * value. An analysis whose range leaves out either end decides one of those tests wrongly.
 */

import type { ProgramSource } from "@nanoshade/testing";
import { wgslLanguage } from "@nanoshade/wgsl";
import { Random, times } from "../../packages/testing/src/random.ts";

type Operation = readonly [text: string, compute: (a: number, b: number) => number];

/** Each is computed exactly, and then wrapped. */
const OPERATIONS: readonly Operation[] = [
  ["a + b", (a, b) => a + b],
  ["a - b", (a, b) => a - b],
  ["a * b", Math.imul],
  ["a / b", (a, b) => (b === 0 ? a : Math.trunc(a / b))],
  ["a % b", (a, b) => (b === 0 ? 0 : a % b)],
  ["a & b", (a, b) => a & b],
  ["a | b", (a, b) => a | b],
  ["a ^ b", (a, b) => a ^ b],
  ["a << u32(b)", (a, b) => a << b],
  ["a >> u32(b)", (a, b) => Math.floor(a / 2 ** (b & 31))],
  ["min(a, b)", Math.min],
  ["max(a, b)", Math.max],
  ["clamp(a, b, 6)", (a, b) => Math.min(Math.max(a, b), 6)],
  ["clamp(3, a, b)", (a, b) => Math.min(Math.max(3, a), b)],
  ["select(a, b, (a & 1) == 1)", (a, b) => (a & 1 ? b : a)],
  ["a", (a) => a],
];

const WIDTH = 4;

/** Opens a block in which a name takes each value from `low` to `high`, in one of the ways that bound it. */
function ranging(random: Random, name: string, type: string, low: number, high: number): string {
  const counted = `for (var ${name}_step = 0u; ${name}_step < ${WIDTH + 2}; ${name}_step++) { let ${name}_any = opaque(${type}(${name}_step) + ${low} - 1);`;
  const ways = [
    `${counted} let ${name} = clamp(${name}_any, ${low}, ${high}); {`,
    `${counted} let ${name} = ${name}_any; if (${name} >= ${low}) & (${name} <= ${high}) {`,
    `${counted} let ${name} = ${name}_any; if !(${low} <= ${name}) | (${name} > ${high}) { continue; } {`,
    // Neither side of these conditions is a bound.
    `${counted} let ${name} = clamp(${name}_any, ${low}, ${high}); if (${name} < ${high}) | (${name} > ${low}) {`,
    `${counted} let ${name} = clamp(${name}_any, ${low}, ${high}); if (${name} <= ${low}) & (${name} >= ${high}) { continue; } {`,
    `for (var ${name} = ${type}(${low}); ${name} <= ${high}; ${name}++) { {`,
    `for (var ${name} = ${type}(${low}); ${name} < ${high + 1}; ${name} += 1) { {`,
  ];
  return random.pick(ways);
}

function rangeProgram(seed: number): string {
  const random = new Random(seed);
  const type = random.pick(["i32", "i32", "u32"]);
  const starts = type === "i32" ? [-6, -2, -2, 0, 1, 5, 30, 2 ** 31 - 6] : [0, 0, 1, 2, 5, 30, 2 ** 32 - 6];
  const [as, bs] = times(2, () => {
    const start = random.pick(starts);
    return times(random.between(2, WIDTH), (i) => start + i);
  });
  const blocks = OPERATIONS.map(([text, compute], i) => {
    const results = as.flatMap((a) => bs.map((b) => (type === "i32" ? compute(a, b) | 0 : compute(a, b) >>> 0)));
    const [low, high] = [Math.min(...results), Math.max(...results)];
    const middle = low + Math.floor((high - low) / 2);
    const seen = [
      random.pick([`v > ${low}`, `v <= ${low}`, `v == ${low}`]),
      random.pick([`${high} > v`, `v >= ${high}`, `v != ${high}`]),
      random.pick([
        `min(v, ${middle})`,
        `max(${middle}, v)`,
        `clamp(v, ${low}, ${middle})`,
        `clamp(v, ${middle}, ${high})`,
        "v & 7",
        "v < b",
        "v <= a",
      ]),
    ];
    return `{ let v = ${text}; out[${i}] = out[${i}] * 5 + u32(${seen[0]}) + 2 * u32(${seen[1]}) + 4 * u32(${seen[2]}); }`;
  });
  return `@group(0) @binding(0) var<storage, read_write> out: array<u32, ${blocks.length}>;
    fn opaque(n: ${type}) -> ${type} { return n; }
    @compute @workgroup_size(1) fn main() {
      ${ranging(random, "a", type, as[0], as[as.length - 1])}
      ${ranging(random, "b", type, bs[0], bs[bs.length - 1])}
      ${blocks.join("\n")}
    } } } } }`;
}

export const rangePrograms: ProgramSource<string> = {
  language: wgslLanguage,
  generate: (seed) => ({ program: rangeProgram(seed) }),
};
