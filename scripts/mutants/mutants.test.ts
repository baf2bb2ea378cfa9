import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY_ROOT } from "../../test/support/oracles.ts";
import { runNode } from "./child.ts";
import { judge } from "./effect.ts";
import { summaryOf } from "./report.ts";
import { sampleMutants } from "./sample.ts";
import { withinBudget } from "./suite.ts";

const FILE = "passes/guards/src/guard-shifts.ts";

test("a larger sample starts with the smaller, and another seed draws others", async () => {
  const [few, more, other] = await Promise.all([
    sampleMutants([FILE], 3, 0),
    sampleMutants([FILE], 6, 0),
    sampleMutants([FILE], 3, 1),
  ]);
  const keys = ({ mutants }) => mutants.map(({ key }) => key);
  expect(keys(more).slice(0, 3)).toEqual(keys(few));
  expect(keys(other)).not.toEqual(keys(few));
  for (const { id } of few.mutants)
    expect(few.sources.get(join(REPOSITORY_ROOT, FILE))).toMatch(new RegExp(`stryMutAct_\\w+\\("${id}"\\)`));
});

test("the test beside a file comes first whatever it costs, and then the nearest that there is time for", () => {
  const tests = [
    { path: "packages/compiler/src/a.property.test.ts", seconds: 1 },
    { path: "passes/guards/src/slow.property.test.ts", seconds: 9 },
    { path: "passes/guards/src/quick.property.test.ts", seconds: 2 },
    { path: "passes/guards/src/guard-shifts.property.test.ts", seconds: 3 },
  ];
  expect(withinBudget(tests, FILE, 1)).toEqual([tests[3]]);
  expect(withinBudget(tests, FILE, 6)).toEqual([tests[3], tests[2], tests[0]]);
});

const storing = (value) => ({
  output: `@group(0) @binding(0) var<storage, read_write> a: u32; @compute @workgroup_size(1) fn main() { a = ${value}; }`,
  remarks: "",
});

test.each([
  ["crashes", { remarks: "", crash: "TypeError" }],
  ["verdict", { remarks: "no" }],
  ["invalid", storing("a / 0")],
  ["wrong", storing("a + 2")],
  ["remarks", { ...storing("a + 1"), remarks: "a warning" }],
  ["text", storing("1 + a")],
])("a changed result is judged: %s", (kind, after) => {
  expect(judge(storing("a + 1"), after, true).kind).toBe(kind);
});

test("the score leaves out a survivor that shows no change of behaviour", () => {
  const survivor = (kind, example) => ({ effect: { kind }, example });
  const summary = summaryOf([{ killedBy: "a test" }, survivor("wrong"), survivor("none"), survivor("text", "a test")]);
  expect(summary).toMatch(/killed 1 of 4 mutants. That is 50.0% .*\sand 33.3%/);
});

test("a process is ended for the processor time that it takes, and not for waiting", async () => {
  const exits = await Promise.all(
    ["for (;;);", "setTimeout(() => {}, 1200)"].map((code) => runNode(["-e", code], REPOSITORY_ROOT, {}, 1)),
  );
  expect(exits.map(({ status }) => status)).toEqual(["failed", "passed"]);
});
