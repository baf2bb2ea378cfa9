import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check, compile, definePass, pipelineFor, reflect, run } from "nanoshade";
import { rewrite } from "nanoshade/ir";
import { guardShifts } from "nanoshade/passes";
import { checkPass, listedPrograms } from "nanoshade/testing";
import { wgsl } from "nanoshade/wgsl";
import { expect, test } from "vitest";
import { expandComplement } from "./expand-complement.ts";
import { tally } from "./index.ts";
import { OPERATORS } from "./syntax.ts";
import { writeTally } from "./write.ts";

const AVERAGE = readFileSync(join(import.meta.dirname, "../average.tally"), "utf8");

const subset = {
  scalars: ["u32"],
  composites: [],
  statements: [],
  operators: [...OPERATORS.slice(0, -2), "~"],
  builtins: ["min", "max"],
  conversions: [],
  declarations: [],
  stages: ["compute"],
};

function averageBy(shader) {
  const words = [0xfffffffe, 0xfffffffa, 0].map((word) => Uint32Array.of(word));
  run(shader, { bindings: words.map((data, binding) => ({ group: 0, binding, data })) });
  return words[2][0];
}

test.each([
  ["wgsl", false],
  ["wgsl", true],
  ["spirv", false],
  ["spirv", true],
])("compiles to %s, with optimize %s", (to, optimize) => {
  expect(averageBy(compile(AVERAGE, { from: tally, to, optimize }).output)).toBe(0xfffffffc);
});

test("is written from WGSL, from SPIR-V and from itself", () => {
  const source = `@group(0) @binding(0) var<storage, read_write> store: u32;
    @compute @workgroup_size(1) fn main() { store = ~store * 3; }`;
  const written = /kernel main\n(store\d+) 4294967295 \^ 3 \* store \1\n$/;
  expect(compile(source, { to: tally }).output).toMatch(written);
  const { output } = compile(AVERAGE, { from: tally, to: tally, optimize: true });
  expect(averageBy(compile(output, { from: tally, to: "wgsl" }).output)).toBe(0xfffffffc);
  expect(() => compile(compile(source, { to: "spirv" }).output, { to: tally })).toThrow(
    "Tally cannot express a variable",
  );
});

test("is checked and reflected, with errors at their lines", () => {
  expect(reflect(AVERAGE, { from: tally }).entryPoints.map(({ name }) => name)).toEqual(["average"]);
  expect(check(AVERAGE, { from: tally })).toEqual([]);
  expect(check(AVERAGE.replace("store mean", "store a"), { from: tally })).toMatchObject([{ line: 8, column: 20 }]);
  expect(check(AVERAGE.replace("half +", "whole +"), { from: tally })).toMatchObject([
    { message: "'whole' is not declared" },
  ]);
  expect(() => compile("var<private> x: f32;", { to: tally })).toThrow("1:14: Tally cannot express");
});

test("the back end keeps what a shader does", () => {
  checkPass(pipelineFor({ from: wgsl, to: tally }), { subset, effort: 0.1 });
  checkPass(expandComplement, { subset, effort: 0.1 });
  checkPass(writeTally, { subset, effort: 0.1, prepare: [expandComplement], languages: [tally] });
});

test("a fault in the back end is found", () => {
  const wrong = definePass({
    ...writeTally,
    run: (tree, context) => writeTally.transform(tree, context).replaceAll(" min ", " max "),
  });
  const route = pipelineFor({ from: wgsl, to: tally }).replace(writeTally, wrong);
  expect(() => checkPass(route, { subset, languages: [tally] })).toThrow(
    "pass 'write-tally' changes what a program does",
  );
});

test("its programs can be the inputs of any pass", () => {
  const programs = listedPrograms(tally, [AVERAGE.replace("1 >>", "a >>")]);
  expect(checkPass(guardShifts, { programs, runs: 5 }).agreed).toBeGreaterThan(0);
  const dropsStores = definePass({ name: "drops-stores", run: rewrite({ store: () => [] }) });
  expect(() => checkPass(dropsStores, { programs, runs: 5 })).toThrow("changes what a program does");
});
