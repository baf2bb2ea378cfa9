import * as fc from "fast-check";
import { definePass, pipeline, SourceError, wgslToSpirv, wgslToTree } from "nanoshade";
import { Has, make, pointerTo, rewrite, Sym, treeLanguage, u32, wgslLanguage } from "nanoshade/ir";
import { guardShifts, hoistLocals, linearize, lowerShortCircuit } from "nanoshade/passes";
import { spirvLanguage } from "nanoshade/spirv";
import { afterEach, describe, expect, test, vi } from "vitest";
import { CheckFailure, checkPass, listedPrograms, programsFrom } from "../index.ts";

const shader = (body, type = "u32") => `
@group(0) @binding(0) var<storage> a: array<${type}, 4>;
@group(0) @binding(1) var<storage, read_write> out: array<${type}, 2>;
@compute @workgroup_size(1) fn main() { ${body} }`;

const on = (source, more = {}) => ({ programs: listedPrograms(wgslLanguage, [source]), runs: 8, ...more });
const SUM = shader("out[0] = a[0] + a[1]; out[1] = a[2] << a[3];");

function failureOf(pass, options) {
  try {
    checkPass(pass, options);
  } catch (error) {
    if (error instanceof CheckFailure) return error;
    throw error;
  }
  throw new Error("the check passed");
}

const replacing = (name, from, to) =>
  definePass({ name, run: rewrite({ builtin: ({ op, args }, b) => (op.name === from ? to(b, ...args) : undefined) }) });
const subtracts = replacing("subtracts", "+", (b, x, y) => b.op("-", x, y));
const keeps = replacing("keeps", "+", (b, x, y) => b.op("-", x, b.op("-", 0, y)));

afterEach(() => vi.unstubAllEnvs());

describe("a failure", () => {
  test("shows a small shader, its input, both results, the change and a seed", () => {
    expect(failureOf(subtracts, on(SUM)).message).toMatchInlineSnapshot(`
      "pass 'subtracts' changes what a program does: out[0] was 1, and is now 4294967295

      Shader, in WGSL:
        @group(0) @binding(0) var<storage> a: array<u32, 1>;
        @group(0) @binding(1) var<storage, read_write> out: array<u32, 1>;
        @compute @workgroup_size(1) fn main() {
          out[0] = a[0] + 1u;
        }

      Input:
        entry point main, in 1x1x1 workgroups with subgroups of 8
        a = [0]
        out = [0]

      Result before the pass:
        out = [1]

      Result after the pass:
        out = [4294967295]

      What the pass did:
          @compute @workgroup_size(1)
          fn main() {
        -   out[0] = a[0] + 1u;
        +   out[0] = a[0] - 1u;
          }

      Replay it with { seed: 0, runs: 1 }, or with NANOSHADE_SEEDS=0."
    `);
  });

  test("is replayed by its seed, from the options or the environment", () => {
    const { seed, message } = failureOf(subtracts, { seed: 40, shrinks: 0 });
    expect(failureOf(subtracts, { seed, runs: 1, shrinks: 0 }).message).toBe(message);
    vi.stubEnv("NANOSHADE_SEEDS", `${seed}`);
    expect(failureOf(subtracts, { shrinks: 0 }).message).toBe(message);
  });

  test("names the first pass of a pipeline that changes behaviour", () => {
    const alsoWrong = replacing("also-wrong", "-", (b, x, y) => b.op("*", x, y));
    const all = pipeline(guardShifts, subtracts, alsoWrong, lowerShortCircuit, hoistLocals, linearize);
    expect(failureOf(all, on(SUM))).toMatchObject({ pass: "subtracts", kind: "behaviour" });
  });

  test("in an example says which", () => {
    const { message } = failureOf(subtracts, { examples: [shader("out[0] = 1;"), SUM], runs: 0, inputs: 8 });
    expect(message).toContain("shrunk from example 1");
  });

  test("is shrunk by the arbitrary that the program came from", () => {
    const terms = fc.array(fc.nat(3), { minLength: 1, maxLength: 9, size: "max" });
    const programs = programsFrom(wgslLanguage, terms, (some) => shader(`out[0] = a[${some.join("] + a[")}];`));
    expect(failureOf(subtracts, { programs }).shader.match(/\+/g)).toHaveLength(1);
  });

  test("of a Tree that was given as one is shrunk as WGSL", () => {
    const tree = wgslToTree.run(SUM).output;
    expect(failureOf(subtracts, { programs: listedPrograms(treeLanguage, [tree]) }).shader).not.toContain("<<");
  });
});

describe("what is checked", () => {
  let calls = 0;
  const withFirstGlobal = (tree, change) => ({
    ...tree,
    globals: tree.globals.with(0, { ...tree.globals[0], ...change }),
  });
  const mutates = (words) => words.fill(7, 2, 3).slice();
  const everlasting = rewrite({
    "break-if": (node, b) => make.statement("break-if", undefined, [b.op("&", node.args[0], b.not(node.args[0]))], 0),
  });

  test.each([
    ["the input is untouched", { run: (tree) => Object.assign(tree, { filters: [] }) }, /changes its input/],
    ["words are untouched too", { from: spirvLanguage, run: mutates }, /changes its input/],
    ["the output verifies", { run: (tree) => ({ ...tree, globals: [] }) }, /gave invalid Tree/],
    [
      "removed facts are gone",
      { removes: ["shift-needs-guard"], run: (tree) => ({ ...tree }) },
      /says that it removes/,
    ],
    [
      "new facts are declared",
      { run: rewrite({ only: Has.GuardedOperation, builtin: (node, b) => b.load(b.variable(node)) }) },
      /does not say that it introduces 'local-declaration'/,
    ],
    ["the output is deterministic", { run: (tree) => withFirstGlobal(tree, { name: `n${calls++}` }) }, /run again/],
    ["the pass does not crash", { run: (tree) => tree.functions[9].body }, /failed: Cannot read/],
    [
      "the pass does not refuse",
      {
        run: () => {
          throw new SourceError("no", "not today");
        },
      },
      /refuses a valid program: not today/,
    ],
    ["something changes", { run: (tree) => ({ ...tree }) }, /changed none of 8 programs/],
    [
      "the interface stays",
      { run: (tree) => withFirstGlobal(tree, { binding: 5 }) },
      /changes the interface: the resource/,
    ],
  ])("%s", (_, definition, message) => {
    expect(failureOf(definePass({ name: "p", ...definition }), on(SUM)).message).toMatch(message);
  });

  test("a loop still ends", () => {
    const source = shader("loop { out[0]++; continuing { break if out[0] % 4 == 0; } }");
    expect(failureOf(definePass({ name: "p", run: everlasting }), on(source, { shrinks: 0 })).message).toMatch(
      /does not end/,
    );
  });

  test("most runs are conclusive", () => {
    const failure = failureOf(keeps, on(shader("while out[1] == out[1] { out[0] += a[0]; }"), { fuel: 1000 }));
    expect(failure).toMatchObject({
      kind: "inconclusive",
      message: expect.stringContaining("16: the program ran out of fuel"),
    });
  });

  test("a property of the user's own holds", () => {
    const also = (_, output) => expect(output.globals).toHaveLength(0);
    expect(failureOf(keeps, on(SUM, { also }))).toMatchObject({
      kind: "property",
      shader: expect.not.stringContaining("main"),
    });
  });

  test("options that make no sense are refused by name", () => {
    expect(() => checkPass(keeps, { weights: { loop: 2 } })).toThrow(/no weight 'loop'/);
    expect(() => checkPass(keeps, { runs: -1 })).toThrow(/'runs' must be a whole number/);
    expect(() => checkPass(keeps, { examples: ["fn f( {}"] })).toThrow(/1:7/);
    expect(() => checkPass(keeps, { inputs: 0 })).toThrow(/'inputs' must be 1 or more/);
    expect(() => checkPass(undefined)).toThrow(/needs a pass/);
  });
});

describe("a pass that departs on purpose", () => {
  test("may change floats only within its tolerance", () => {
    const reciprocal = replacing("reciprocal", "/", (b, x, y) => b.op("*", x, b.op("/", 1, y)));
    const options = on(shader("out[0] = (abs(a[0]) % 9 + 1) / 7; out[1] = (abs(a[1]) % 9 + 1) / 3;", "f32"));
    expect(failureOf(reciprocal, options).kind).toBe("behaviour");
    expect(failureOf(reciprocal, { ...options, departs: { tolerance: { relative: 1e-9 } } }).kind).toBe("behaviour");
    expect(checkPass({ ...reciprocal, departs: { tolerance: { relative: 1e-6 } } }, options).agreed).toBe(16);
  });

  test("may move its resources", () => {
    const run = (tree) => ({ ...tree, globals: tree.globals.map((each) => ({ ...each, binding: 1 - each.binding })) });
    const rebinds = ({ group, binding }) => ({ group, binding: 1 - binding });
    expect(checkPass(definePass({ name: "swap", run }), on(SUM, { departs: { rebinds } })).agreed).toBe(16);
  });

  test("may add a buffer", () => {
    const symbol = new Sym("global", "stores", pointerTo(u32, "storage", "read_write"));
    const count = rewrite({ store: (_, b) => void b.store(b.use(symbol), b.op("+", b.load(b.use(symbol)), 1)) });
    const run = (tree) =>
      count({ ...tree, globals: [...tree.globals, { symbol, name: "stores", group: 3, binding: 0 }] });
    const counting = definePass({ name: "count", run });
    expect(failureOf(counting, on(SUM)).kind).toBe("interface");
    expect(checkPass(counting, on(SUM, { departs: { adds: [{ group: 3, binding: 0 }] } })).agreed).toBe(16);

    const moving = definePass({
      name: "move",
      run: (tree) => ({ ...tree, globals: tree.globals.map((each) => ({ ...each, binding: each.binding + 5 })) }),
    });
    const both = pipeline(
      { ...counting, departs: { adds: [{ group: 3, binding: 0 }] } },
      { ...moving, departs: { rebinds: ({ group, binding }) => ({ group, binding: binding + 5 }) } },
    );
    expect(checkPass(both, on(SUM)).agreed).toBe(16);
  });
});

test("SPIR-V, which cannot say so, is run with the subgroup size that its source asks for", () => {
  const source = `enable subgroups; enable subgroup_size_control;
    @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(16) @subgroup_size(16) fn main() { let n = subgroupAdd(1u); if subgroupElect() { out = n; } }`;
  expect(checkPass(wgslToSpirv, on(source)).agreed).toBe(16);
});

test("a store to bgra8unorm, which SPIR-V has no name for, is rounded all the same", () => {
  const source = `@group(0) @binding(0) var t: texture_storage_1d<bgra8unorm, write>;
    @compute @workgroup_size(1) fn main() { textureStore(t, 0, vec4f(1.25, -1, 0.3, 0)); }`;
  expect(checkPass(wgslToSpirv, on(source)).agreed).toBe(16);
});

test("a view that does not fit may touch any part of its buffer, so its run is inconclusive", () => {
  const source = `@group(0) @binding(0) var<storage, read_write> raw: buffer;
    @compute @workgroup_size(1) fn main() { bufferView<vec4u>(&raw, 0).w = 12345; }`;
  const { reasons } = checkPass(wgslToSpirv, on(source));
  expect(Object.keys(reasons)).toEqual(["the results differ after a view that does not fit its buffer"]);
});

test("a language of the user's own is run as the user says", () => {
  const boxed = { name: "Boxed", facts: {}, print: ({ tree }) => treeLanguage.print(tree) };
  const box = definePass({ name: "box", to: boxed, run: (tree) => ({ tree }) });
  const inside = definePass({
    name: "inside",
    from: boxed,
    run: ({ tree }, context) => ({ tree: context.run(subtracts, tree) }),
  });
  const runnable = { Boxed: ({ tree }) => tree };
  expect(() => checkPass(box, on(SUM))).toThrow(/no interpreter for Boxed/);
  expect(checkPass(box, on(SUM, { runnable })).agreed).toBe(16);
  expect(() => checkPass(inside, on(SUM, { runnable }))).toThrow(/no standard pass leads from WGSL to Boxed/);
  expect(failureOf(inside, on(SUM, { runnable, prepare: [box] })).pass).toBe("inside");
});

test("a refusal is laid at the right pass when another occurs twice", () => {
  const refuses = definePass({
    name: "refuses",
    run() {
      throw new SourceError("no", "not twice");
    },
  });
  expect(failureOf(pipeline(keeps, guardShifts, keeps, refuses), on(SUM)).pass).toBe("refuses");
});

test("what the shipped passes of a pipeline change is no evidence for one's own pass", () => {
  const idle = definePass({ name: "idle", run: (tree) => tree });
  const copies = definePass({ name: "copies", run: (tree) => ({ ...tree }) });
  for (const own of [idle, copies]) {
    expect(failureOf(pipeline(guardShifts, own), on(SUM))).toMatchObject({
      kind: "unchanged",
      message: expect.stringContaining(`pass '${own.name}' changed none`),
    });
  }
  const programs = listedPrograms(wgslLanguage, [SUM, shader("out[1] = a[2] << a[3];")]);
  expect(checkPass(pipeline(guardShifts, keeps), { programs, runs: 8 })).toMatchObject({ changed: 4, agreed: 8 });
});
