import { defineStatement, extend } from "nanoshade/extend";
import { arrayOf, atomicOf, bool, u32 } from "nanoshade/ir";
import { template } from "nanoshade/rules";
import { wgsl } from "nanoshade/wgsl";

/** Where the host must bind the log: a storage buffer of `LINES` zeroed u32s. */
export const LOG = { group: 3, binding: 98 };
export const LINES = 256;

/** The last word of the log stands for all the lines after it too. */
export const wordFor = (line: number): number => Math.min(line, LINES - 1);

/** `assert condition;` counts in the log, at the number of its line, each time that its condition is false. */
export const assert = defineStatement({
  name: "assert",
  keyword: true,
  operands: { condition: bool },
  buffers: { log: { writes: arrayOf(atomicOf(u32), LINES), ...LOG } },
  meaning: ({ condition, log }, b, { line }) =>
    template.statements(b)`if !${condition} { atomicAdd(&${log}[${wordFor(line)}], 1); }`,
});

/**
 * Gives the same counts as the meaning does, with no branch, and with no code for what is known to hold.
 *
 * Before: `assert i < n;`
 * After:  `atomicAdd(&log[7], u32(!(i < n)));`
 */
export const lowerAssert = assert.lowering(({ condition, log }, b, { line }) =>
  condition.kind === "constant" && condition.op.value === 1
    ? []
    : template.statements(b)`atomicAdd(&${log}[${wordFor(line)}], u32(!${condition}));`,
);

export const asserting = extend(wgsl, { name: "Asserting WGSL", constructs: [assert], lowerings: [lowerAssert] });

/** The assertions that failed, from what the log holds after a run. */
export function failuresIn(log: Uint32Array): { line: number; times: number }[] {
  return Array.from(log, (times, line) => ({ line, times })).filter(({ times }) => times > 0);
}
