import { check, compile, run } from "nanoshade";
import { template } from "nanoshade/rules";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { assert, asserting, failuresIn, LINES, LOG, lowerAssert, wordFor } from "./assert.ts";

const SHADER = `@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  assert i < 8;
  assert i < 5;
}`;

test.each(["wgsl", "spirv"])("logs the failures of each line, in %s", (to) => {
  const { output } = compile(SHADER, { from: asserting, to, optimize: true });
  const data = new Uint32Array(LINES);
  run(output, { bindings: [{ ...LOG, data }] });
  expect(failuresIn(data)).toEqual([{ line: 3, times: 3 }]);
});

test("is refused where it cannot log, and by plain WGSL", () => {
  const vertex = "@vertex fn main() -> @builtin(position) vec4f { assert true; return vec4f(); }";
  expect(check(vertex, { from: asserting })[0]).toMatchObject({ code: "entry-point", column: 49 });
  expect(check(SHADER)[0]).toMatchObject({ code: "syntax", line: 2 });
});

test("the lowering does what the meaning does", () => {
  checkPass(lowerAssert, { effort: 0.02 });
});

test("the default check catches a lowering that skips every constant condition", () => {
  const planted = assert.lowering(({ condition, log }, b, { line }) =>
    condition.kind === "constant"
      ? []
      : template.statements(b)`atomicAdd(&${log}[${wordFor(line)}], u32(!${condition}));`,
  );
  expect(() => checkPass(planted)).toThrow(/changes what a program does.*assert (false|bool\(\))/s);
});
