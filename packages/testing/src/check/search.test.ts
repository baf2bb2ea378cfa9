import { inspect } from "node:util";
import { definePass } from "nanoshade";
import { printTree, rewrite, walk, wgslLanguage, withArgs } from "nanoshade/ir";
import { afterEach, expect, test, vi } from "vitest";
import { rule } from "../../../../test/planted/rules.ts";
import { failureOf as thrownBy } from "../../../../test/support/check-failure.ts";
import { checkPass, countStatements, fitsSubset, listedPrograms } from "../index.ts";
import { hintsFrom } from "../sweep/hints.ts";

const shader = (body) => `@group(0) @binding(0) var<storage, read_write> a: array<i32, 2>;
@compute @workgroup_size(1) fn main() { ${body} }`;

const failureOf = (pass, options) => thrownBy(() => checkPass(pass, options));

const shifts = rule("shifts", "i32", ["/", "x", 4], [">>", "x", 2]);
const commutes = rule("commutes", "i32 u32", ["+", "a", "b"], ["+", "b", "a"]);

afterEach(() => vi.restoreAllMocks());

test("an expression of an example is run on edge values that the example never gives it", () => {
  const examples = [{ name: "quarter.wgsl", shader: shader("a[0] = (a[1] & 255) / 4;") }];
  const { kind, shader: found, seed } = failureOf(shifts, { examples, runs: 0 });
  expect([kind, seed]).toEqual(["behaviour", undefined]);
  expect(countStatements(found)).toBeLessThanOrEqual(2);
});

test("an example is mutated", () => {
  const neverLoops = definePass({
    name: "never-loops",
    run: rewrite({
      loop: (node) => (node.args[0].args.some(({ kind }) => kind === "store") ? [] : undefined),
      store: (node) => withArgs(node, node.args),
    }),
  });
  expect(failureOf(neverLoops, { examples: [shader("a[0] += 1;")], runs: 0 }).shader).toContain("for (");
});

test("a failure in an example gives its name", () => {
  const examples = [{ name: "quarter.wgsl", shader: shader("a[0] = (a[1] | -9) / 4;") }];
  expect(failureOf(shifts, { examples, runs: 0 }).message).toContain("It was shrunk from quarter.wgsl.");
});

test("a number in a rule's source is tried as a constant", () => {
  const pass = definePass({
    name: "odd-one",
    run: rewrite({
      builtin: ({ op, args: [left, right] }) =>
        op.name === "^" && right.kind === "constant" && right.op.value === 48271 && left.type === right.type
          ? left
          : undefined,
    }),
  });
  expect(hintsFrom(pass).numbers).toContain(48271);
  expect(failureOf(pass, { runs: 0, effort: 0.2 }).shader).toContain("48271");
});

test("the report counts sites, shapes and runs, and is the same each time", () => {
  const report = checkPass(commutes, { effort: 0.03 });
  expect(report.offered).toBeGreaterThan(500);
  expect(report.sites).toBeGreaterThan(report.shapes);
  expect(report.shapes).toBeGreaterThan(10);
  expect(checkPass(commutes, { effort: 0.03 })).toEqual(report);
});

test("an effort of 0, or programs of the user's own, leave out the sweep", () => {
  expect(checkPass(commutes, { runs: 20, effort: 0 })).toMatchObject({ programs: 20, offered: 0 });
  const programs = listedPrograms(wgslLanguage, [shader("a[0] += a[1];")]);
  expect(checkPass(commutes, { programs, runs: 5 })).toMatchObject({ programs: 5, offered: 0 });
  expect(() => checkPass(commutes, { effort: -1 })).toThrow(/'effort' must be a number from 0 up/);
});

test("thin evidence fails, and says what to add", () => {
  const programs = listedPrograms(wgslLanguage, [shader("a[0] += a[1];"), ...Array(299).fill(shader(""))]);
  expect(failureOf(commutes, { programs })).toMatchObject({
    kind: "thin",
    message: expect.stringMatching(/only 1 sites, on which 2 runs agreed.*'examples'/),
  });
  expect(checkPass(commutes, { programs, mustChange: false }).sites).toBe(1);
});

test("the sweep and the mutants keep to a subset", () => {
  const subset = {
    scalars: ["i32"],
    composites: [],
    statements: ["if"],
    builtins: ["min"],
    conversions: [],
    declarations: [],
    stages: ["compute"],
  };
  const also = (input) => expect(fitsSubset(input, subset), printTree(input).text).toBe(true);
  expect(checkPass(commutes, { subset, also, effort: 0.05 }).offered).toBeGreaterThan(100);
  expect(failureOf(shifts, { subset, runs: 0, effort: 0.1 }).kind).toBe("behaviour");
});

test("the sweep leaves out a feature whose weight is 0", () => {
  const copies = definePass({ name: "copies", run: (tree) => ({ ...tree }) });
  const kindsWith = (weights) => {
    const kinds = new Set();
    const also = ({ functions }) => functions.map(({ body }) => walk(body, ({ kind }) => kinds.add(kind)));
    checkPass(copies, { runs: 0, effort: 0.05, weights, also, mustChange: false });
    return kinds;
  };
  expect(kindsWith({})).toContain("loop");
  expect(kindsWith({ loops: 0 })).not.toContain("loop");
});

test("Node prints a failure as its message and the line that asked for the check", () => {
  const failure = failureOf(shifts, { examples: [shader("a[0] = a[1] / 4;")], runs: 0 });
  const [printed, frames] = inspect(failure).split(/\n(?= {4}at )/, 2);
  expect(printed).toBe(`CheckFailure: ${failure.message}`);
  expect(inspect(failure)).toBe(`${printed}\n${frames}`);
  expect(frames).toMatch(/^ {4}at .*search\.test\.ts:\d+:\d+\)?$/);
});

test("progress reaches its total, and is shown on a terminal and then cleared", () => {
  const seen = [];
  checkPass(commutes, { effort: 0.03, onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1).done).toBe(seen[0].total);

  const written = [];
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY: true, write: (text) => written.push(text) });
  checkPass(commutes, { effort: 0.03 });
  expect(written.slice(-2)).toEqual(["\r\x1b[Kchecking 'commutes': 100%", "\r\x1b[K"]);
});
