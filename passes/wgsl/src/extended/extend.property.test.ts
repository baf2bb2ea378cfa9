import { compile, optimize, pipeline, pipelineFor } from "nanoshade";
import { lowerShortCircuit } from "nanoshade/passes";
import { template } from "nanoshade/rules";
import { checkPass, generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";
import { assert } from "../../../../examples/assert.ts";
import {
  average,
  bump,
  CONSTRUCTS,
  everything,
  lowerAverage,
  repeat,
  swap,
} from "../../../../test/support/constructs.ts";

const failureOf = (pass, options) => {
  try {
    checkPass(pass, options);
  } catch (error) {
    return error;
  }
};

test("generated programs have every construct, and print as they were read", () => {
  const sources = Array.from({ length: 12 }, (_, seed) => generateWgsl(seed, { constructs: CONSTRUCTS, size: 5 }));
  const trees = sources.map((source) => everything.toTree.run(source, { verify: true }).output);
  expect(CONSTRUCTS.filter(({ holds }) => !trees.some(holds)).map(({ name }) => name)).toEqual([]);
  const printed = (source) => compile(source, { from: everything, to: everything }).output;
  for (const source of sources.map(printed)) expect(printed(source)).toBe(source);
});

test("minifying keeps what constructs do", () => {
  checkPass(pipelineFor({ from: everything, to: everything, minify: true }), { runs: 6, effort: 0, size: 5 });
});

test("a builtin's lowering agrees with its kernel", () => {
  checkPass(lowerAverage, { effort: 0.02 });
});

test("the optimizer keeps what operations do", () => {
  checkPass(pipeline(lowerShortCircuit, optimize), { constructs: [...CONSTRUCTS, assert], effort: 0.01 });
});

test.each([
  ["a sum that overflows", average.lowering(({ x, y }, b) => template.expression(b)`(${x} + ${y}) / 2`)],
  [
    "a trip too many",
    repeat.lowering(
      ({ count, body }, b) => template.statements(b)`for (var i = 0u; i <= ${count} % 8; i++) { ${body} }`,
    ),
  ],
  ["the new value", bump.lowering(({ cell }, b) => b.store(cell, b.op("+", b.load(cell), 1)) ?? b.load(cell))],
])("checkPass catches %s, and shrinks the shader", (_, pass) => {
  const { kind, shader } = failureOf(pass);
  expect(kind).toBe("behaviour");
  expect(shader).toContain(pass.removes[0]);
  expect(shader.split("\n").length).toBeLessThan(16);
});

test("checkPass catches a swap that is wrong only when both pointers are the same", () => {
  const bySums = swap.lowering(({ first, second }, b) =>
    first.type.element.family === "float"
      ? template.statements(b)`let old = ${first}; ${first} = ${second}; ${second} = old;`
      : template.statements(b)`${first} += ${second}; ${second} = ${first} - ${second}; ${first} -= ${second};`,
  );
  expect(failureOf(bySums, { effort: 0.05, shrinks: 0 }).kind).toBe("behaviour");
});
