import { CompileError, movedBindings, pipeline, wgslToTree } from "nanoshade";
import { emitWgsl, remapBindings } from "nanoshade/passes";
import { expect, test } from "vitest";
import { leavesAlone, treeOf } from "../../../test/support/listing.ts";

const SOURCE = `
@group(0) @binding(0) var<storage> a: u32;
@group(0) @binding(1) var<storage, read_write> b: u32;
@group(1) @binding(0) var<uniform> c: u32;
fn copy() { b = a; }
@compute @workgroup_size(1) fn first() { copy(); }
@compute @workgroup_size(1) fn second() { b = c; }`;

const slot = (group, binding) => ({ group, binding });
const move = (from, to) => ({ from: slot(...from), to: slot(...to) });
const remapped = (remap) => pipeline(wgslToTree, remapBindings, emitWgsl).run(SOURCE, { remap, verify: true });
const placesIn = ({ output }) => output.match(/^@group.*/gm);

test("makes the moves of a table all at once, and records them", () => {
  const result = remapped([move([0, 0], [0, 1]), move([0, 1], [0, 0]), move([1, 0], [1, 0]), move([9, 9], [0, 0])]);
  expect(placesIn(result)).toEqual([
    "@group(0) @binding(1) var<storage, read> a: u32;",
    "@group(0) @binding(0) var<storage, read_write> b: u32;",
    "@group(1) @binding(0) var<uniform> c: u32;",
  ]);
  expect(result.recorded(movedBindings)).toEqual([
    { name: "a", reason: "remapped", type: "read-only-storage", from: slot(0, 0), to: slot(0, 1) },
    { name: "b", reason: "remapped", type: "storage", from: slot(0, 1), to: slot(0, 0) },
  ]);
});

test("asks a function, and lets resources of different entry points share a binding", () => {
  const result = remapped(({ type }) => (type === "uniform" ? slot(0, 0) : undefined));
  expect(placesIn(result)[2]).toBe("@group(0) @binding(0) var<uniform> c: u32;");
});

test("refuses to bring together two resources of one entry point", () => {
  expect(() => remapped([move([0, 0], [0, 1])])).toThrow(
    /3:\d+.*'a' and 'b' cannot both go to group 0, binding 1: 'first' uses both/,
  );
});

test("gives back its input if nothing moves", () => {
  expect(leavesAlone(remapBindings, SOURCE)).toBe(true);
  const tree = treeOf(SOURCE);
  expect(pipeline(remapBindings).run(tree, { remap: (resource) => resource }).output).toBe(tree);
});

test.each([
  [{ a: slot(0, 5) }, "must be a function, or a list"],
  [[null], "must be a function, or a list"],
  [[{ from: slot(0, 0), to: { group: 0, bindng: 1 } }], "must be a function, or a list"],
  [[move([0, 0], [2, 0]), move([0, 0], [3, 0])], "moves group 0, binding 0 twice"],
  [() => slot(0, -1), "must give 'a' a group and a binding"],
  [() => null, "must give 'a' a group and a binding"],
])("says what is wrong with the option: %#", (remap, message) => {
  expect(() => remapped(remap)).toThrow(CompileError);
  expect(() => remapped(remap)).toThrow(message);
});
