import { expect, test } from "vitest";
import { graphAfter } from "../../../test/support/optimizer-passes.ts";
import { nameValues } from "./name-values.ts";
import { promoteLocals } from "./promote-locals.ts";

test("gives a phi only to a variable whose values meet", () => {
  const source = `
    fn f(n: u32) -> u32 {
      var sum = 0u;
      var step = 2u;
      while sum < n { var twice = sum; twice *= step; sum = twice + 1; }
      return sum;
    }`;
  expect(graphAfter([nameValues, promoteLocals], source)).toMatchInlineSnapshot(`
    "
    fn f(n: u32) -> u32 {
    block0:
      jump block1
    block1: merge block5 continuing block4
      let sum = phi(block0: 0u, block4: v_2)
      jump block2
    block2:
      let v = sum < n
      branch v -> block3, block5
    block3:
      let v_1 = sum * 2u
      let v_2 = v_1 + 1u
      jump block4
    block4:
      jump block1
    block5:
      return sum
    }
    "
  `);
});

test("rebuilds a vector when one component is stored", () => {
  const source = `fn f(a: vec2f) -> vec2f { var v = a; v.y = 1; return v; }`;
  expect(graphAfter([nameValues, promoteLocals], source)).toMatchInlineSnapshot(`
    "
    fn f(a: vec2f) -> vec2f {
    block0:
      let v = a.x
      let v_1 = vec2f(v, 1.0)
      return v_1
    }
    "
  `);
});

test("keeps in memory what is passed on, or indexed at run time", () => {
  const source = `
    fn g(p: ptr<function, i32>) {}
    fn f(i: i32) -> i32 { var passed = 1; var table = array(1, 2); g(&passed); return table[i]; }`;
  expect(graphAfter([nameValues, promoteLocals], source)).toMatchInlineSnapshot(`
    "
    fn g(p: ptr<function, i32>) {
    block0:
      return
    }

    fn f(i: i32) -> i32 {
      var passed: i32;
      var table: array<i32, 2>;
    block0:
      passed = 1
      table = array<i32, 2>(1, 2)
      g(&passed)
      let v = table[i]
      return v
    }
    "
  `);
});

test("keeps in memory a variable that would need far more phi operands than it has uses", () => {
  const cases = Array.from({ length: 100 }, (_, i) => `case ${i + 1}: { often = ${i}; }`).join(" ");
  const source = `fn f(n: i32) -> i32 {
    var once = 1; var often = 2;
    switch n { default: { once = 3; } ${cases} }
    return once + often;
  }`;
  expect(graphAfter([nameValues, promoteLocals], source).match(/var \w+|\w+ = phi/g)).toEqual([
    "var once",
    "often = phi",
  ]);
});
