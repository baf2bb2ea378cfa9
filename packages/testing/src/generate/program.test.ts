import { prepare } from "@nanoshade/interpreter";
import { builtinFunctions, FACTS, Has, hasNode } from "@nanoshade/ir";
import { SPIRV_OWN_FACTS } from "@nanoshade/spirv";
import { READ_FROM_WGSL } from "@nanoshade/wgsl";
import * as fc from "fast-check";
import { wgslToTree } from "nanoshade";
import { expect, test } from "vitest";
import { generateJob, generateWgsl, jobsFor } from "../index.ts";

const generate = (count, options) => Array.from({ length: count }, (_, seed) => generateWgsl(seed, options));

function reportsOf(source, seed, palette) {
  const tree = wgslToTree.run(source).output;
  const prepared = prepare(tree);
  const outcome = prepared.run({
    ...generateJob(tree, prepared.interfaceOf("main"), seed, palette),
    detectRaces: true,
  });
  expect(outcome.status, source).toBe("finished");
  return outcome.reports.map(({ kind }) => kind);
}

test("one seed always gives one program", () => {
  expect(generate(5)).toEqual(generate(5));
  expect(new Set(generate(5)).size).toBe(5);
});

test("programs are valid, and often have each thing that a lowering removes", () => {
  const trees = generate(200).map((source) => wgslToTree.run(source).output);
  const rare = [
    ...READ_FROM_WGSL.map((name) => FACTS[name]),
    ...SPIRV_OWN_FACTS.filter(({ partOf }) => !partOf),
  ].filter(({ holds }) => trees.filter(holds).length < 4);
  expect(rare).toEqual([]);
});

const isCall = (node, name) => node.kind === "builtin" && node.op.name === name && node.type.scalar?.family === "float";

test.each([
  ["-", 1, "*", 0.08],
  ["+", 0, "*", 0.25],
  ["*", 0, "-", 0.15],
])("on floats, %s whose operand %i is a %s is about as common as in real shaders", (outer, side, inner, share) => {
  const matches = (node) => isCall(node, outer) && node.args[side] && isCall(node.args[side], inner);
  const found = generate(200).filter((source) => hasNode(wgslToTree.run(source).output, Has.Runtime, matches));
  expect(found.length).toBeGreaterThan(200 * share);
});

test("the default of an override is often computed from another", () => {
  const trees = generate(100, { weights: { overrides: 5 } }).map((source) => wgslToTree.run(source).output);
  const computes = ({ derived, initializer }) => !derived && initializer?.args.length > 0;
  expect(trees.filter(({ overrides }) => overrides.some(computes)).length).toBeGreaterThan(30);
});

test("every builtin is called", () => {
  const called = new Set(
    generate(1000, { weights: { builtins: 2, textures: 4, subgroups: 3, fragment: 2, bufferViews: 2 } })
      .join()
      .match(/\w+(?=[(<])/g),
  );
  expect([...builtinFunctions.keys()].filter((name) => !called.has(name))).toEqual([]);
});

test("programs end, and have no data races", () => {
  const kinds = generate(60, { weights: { workgroupMemory: 4 } }).flatMap((source, seed) =>
    reportsOf(source, seed, "edges"),
  );
  expect(kinds).not.toContain("data-race");
});

test("a portable program leaves nothing open", () => {
  const sources = generate(60, { portable: true, weights: { outOfBounds: 0 } });
  expect(sources.flatMap((source, seed) => reportsOf(source, seed, "exact"))).toEqual([]);
});

test.each([
  ["loops", /\b(loop|for|while)\b/],
  ["switches", /\bswitch\b/],
  ["shortCircuit", /&&|\|\|/],
  ["textures", /texture_/],
  ["f16", /f16/],
  ["overrides", /\boverride\b/],
  ["pointers", /ptr<|let p\d+ = &(?!\(\*buffer)/],
  ["matrices", /mat\dx\d/],
  ["atomics", /atomic/],
  ["fragment", /@fragment/],
])("the weight of %s turns it off, or up", (feature, pattern) => {
  const count = (weight) =>
    generate(40, { weights: { [feature]: weight } }).filter((source) => pattern.test(source)).length;
  expect(count(0)).toBe(0);
  expect(count(5)).toBeGreaterThan(count(1));
});

test("inputs fit the shader, and reach edge values", () => {
  const source =
    "@group(2) @binding(1) var<storage> a: array<i32>; @compute @workgroup_size(1) fn main() { _ = a[0]; }";
  const bindings = fc.sample(jobsFor(source), { seed: 1, numRuns: 100 }).flatMap((job) => job.bindings);
  expect(bindings.every(({ group, binding }) => group === 2 && binding === 1)).toBe(true);
  expect(bindings.flatMap(({ data }) => [...new Int32Array(data.buffer)])).toEqual(
    expect.arrayContaining([0, -1, 32, -(2 ** 31), 2 ** 31 - 1]),
  );
});
