import { hoistLocals } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { nameResultTypes } from "./name-result-types.ts";

/** A call that depends on the `u32` that it is given, and a `u32` that shows every member of its result. */
const BUILTINS = [
  [(x) => `atomicCompareExchangeWeak(&a, ${x} & 1, 1)`, (r) => `${r}.old_value * 2 + u32(${r}.exchanged)`],
  [(x) => `modf(f32(${x} & 63) / 4)`, (r) => `u32(${r}.whole * 16 + ${r}.fract * 4)`],
  [(x) => `frexp(vec2f(1, f32(${x} & 7) + 1))`, (r) => `u32(${r}.exp.y) * 16 + u32(${r}.fract.y * 8)`],
];

const USES = [
  (call, shown) => `var r = ${call("d[0]")}; if d[1] % 2 == 0 { r = ${call("d[2]")}; } d[3] = ${shown("r")};`,
  (call, shown) =>
    `var r = ${call("d[0]")}; for (var i = 1; i < 4; i++) { d[i] += ${shown("r")}; r = ${call("d[i]")}; }`,
  (call, shown) => `var r = array(${call("d[0]")}, ${call("d[1]")}); r[d[2] & 1] = r[0]; d[3] = ${shown("r[1]")};`,
  (call, shown) =>
    `var r = ${call("d[0]")}; let old = r; r = ${call("d[1]")}; d[2] = ${shown("old")}; d[3] = ${shown("r")};`,
];

const shader = (body) => `@group(0) @binding(0) var<storage, read_write> a: atomic<u32>;
  @group(0) @binding(1) var<storage, read_write> d: array<u32, 4>;
  @compute @workgroup_size(1) fn main() { ${body} }`;

test("the structure holds what the result did, for each builtin and each way to keep it", () => {
  const examples = BUILTINS.flatMap(([call, shown]) => USES.map((use) => shader(use(call, shown))));
  const report = checkPass(nameResultTypes, { prepare: [hoistLocals], examples, runs: 0, effort: 0, inputs: 3 });
  expect(report.changed).toBeGreaterThanOrEqual(examples.length);
});
