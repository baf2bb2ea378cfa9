import { prepare } from "@nanoshade/interpreter";
import { wgslToTree } from "nanoshade";
import { describe, expect, test } from "vitest";
import { fitsSubset, generateJob, generateWgsl } from "../index.ts";

const treeOf = (source) => wgslToTree.run(source).output;
const NOTHING = { composites: [], statements: [], operators: [], builtins: [], conversions: [], declarations: [] };
const INTEGERS = { scalars: ["i32", "u32"], composites: [], stages: ["compute"] };
const counting = (...operators) => ({ ...NOTHING, scalars: ["u32"], statements: ["var", "loop"], operators });

test.each([
  ["scalar integers", INTEGERS, 300],
  ["everything", {}, 60],
  ["copies alone", { ...NOTHING, scalars: ["f16"] }, 10],
  ["floats in vectors and arrays", { scalars: ["f32"], composites: ["vector", "array"], builtins: ["dot"] }, 30],
  ["vertex shaders", { stages: ["vertex"], statements: ["if"] }, 10],
  ...["<", ">", "<=", ">=", "==", "!="].flatMap((name) =>
    ["+", "-"].map((step) => [`loops with ${step} and ${name}`, counting(step, name), 6]),
  ),
])("programs of %s are valid, fit, and end", (_, subset, count) => {
  for (let seed = 0; seed < count; seed++) {
    const portable = seed % 5 === 0;
    const source = generateWgsl(seed, { subset, portable });
    const tree = treeOf(source);
    expect(fitsSubset(tree, subset), source).toBe(true);
    const prepared = prepare(tree);
    const job = generateJob(tree, prepared.interfaceOf("main"), seed, portable ? "exact" : "edges");
    const { status, reports } = prepared.run({ ...job, detectRaces: true });
    expect(status, source).toBe("finished");
    expect(reports.map(({ kind }) => kind)).not.toContain("data-race");
  }
});

test("programs use all that the subset names", () => {
  const subset = {
    ...INTEGERS,
    composites: ["array", "struct"],
    statements: ["var", "if", "switch", "loop", "break", "continue", "return"],
    operators: ["+", "-", "/", "<", ">>", "&&", "!"],
    builtins: ["min", "select"],
    conversions: ["convert", "bitcast"],
    declarations: ["function", "pointer", "private", "uniform", "override"],
  };
  const trees = Array.from({ length: 60 }, (_, seed) => treeOf(generateWgsl(seed, { subset })));
  const unused = Object.entries(subset).flatMap(([field, names]) =>
    names.filter((name) => {
      const narrower = { ...subset, [field]: names.filter((each) => each !== name) };
      return trees.every((tree) => fitsSubset(tree, narrower));
    }),
  );
  expect(unused).toEqual([]);
});

describe("fitsSubset", () => {
  const shader = (body, globals = "") => treeOf(`${globals} @compute @workgroup_size(1) fn main() { ${body} }`);

  test.each([
    ["workgroupBarrier();", ""],
    ["", "var<workgroup> w: u32;"],
    ["", "@group(0) @binding(0) var t: texture_2d<f32>;"],
    ["", "@group(0) @binding(0) var<storage, read_write> a: atomic<u32>;"],
  ])("no subset has %s%s", (body, globals) => {
    expect(fitsSubset(shader(body, globals), {})).toBe(false);
  });

  test("judges a node by itself", () => {
    const [narrow, wide] = shader("var a = 1; var b = vec2(a);").functions[0].body.args;
    expect([narrow, wide].map((node) => fitsSubset(node, INTEGERS))).toEqual([true, false]);
  });
});

test.each([
  [{ scalar: ["i32"] }, /no field 'scalar'.*'scalars'/],
  [{ builtins: ["selct"] }, /cannot have 'selct'.*'select'/],
  [{ scalars: "i32" }, /must be a list/],
  [{ scalars: [] }, /at least one/],
  [{ scalars: ["i32"], stages: ["vertex"] }, /needs 'f32' and 'vector'/],
  [{ composites: ["matrix"] }, /needs 'vector'/],
  [{ statements: ["loop"] }, /needs 'var'/],
])("%j is refused", (subset, message) => {
  expect(() => generateWgsl(0, { subset })).toThrow(message);
});
