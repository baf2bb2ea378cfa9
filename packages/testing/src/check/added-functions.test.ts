import assert from "node:assert";
import { checkPass, definePass } from "nanoshade";
import { addFunction, cloneFunction, rewriteBlock, withArgs, withBody } from "nanoshade/ir";
import { expect, test } from "vitest";

/** Adds `f_twice`, which should give twice what `f` does. */
const doubling = (operator) =>
  definePass({
    name: "doubling",
    run(tree) {
      const f = tree.functions.find(({ name }) => name === "f");
      if (!f) return tree;
      const copy = cloneFunction(f, "f_twice");
      const body = rewriteBlock(copy.body, {
        return: (node, b) => withArgs(node, [b.op(operator, node.args[0], 2)]),
      });
      return addFunction(tree, withBody(copy, body));
    },
  });

const examples = [
  `struct P { v: vec2i, on: bool }
   override bias: i32;
   @group(0) @binding(0) var<storage> table: array<i32>;
   fn f(p: P, i: ptr<function, u32>) -> i32 { return select(p.v.x, table[*i], p.on) + bias; }`,
];
const few = { examples, runs: 0, effort: 0, shrinks: 0 };
const addedFunctions = ({ args, result, before }) => assert.equal(result, (before("f", ...args) * 2) | 0);

test("a function that nothing calls is thin evidence, unless that is waived", () => {
  const withEntryPoint = { ...few, examples: [`${examples[0]} @compute @workgroup_size(1) fn main() {}`] };
  expect(() => checkPass(doubling("+"), withEntryPoint)).toThrow(
    /such as 'f_twice', so they were never run.*'addedFunctions'/,
  );
  expect(checkPass(doubling("+"), { ...withEntryPoint, addedFunctions: false }).calls).toBe(0);
});

test("a property is tried on generated arguments, buffers and overrides", () => {
  expect(checkPass(doubling("*"), { ...few, addedFunctions }).calls).toBeGreaterThanOrEqual(24);
  expect(() => checkPass(doubling("+"), { ...few, addedFunctions })).toThrow(
    /adds a wrong function: f_twice\(\{ v: \[/,
  );
});

test("a property that never decides shows nothing", () => {
  expect(() => checkPass(doubling("*"), { ...few, addedFunctions: () => false })).toThrow(
    "'addedFunctions' held in only 0 calls",
  );
  expect(() => checkPass(doubling("*"), { ...few, addedFunctions: true })).toThrow("must be a function");
});
