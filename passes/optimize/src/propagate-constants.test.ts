import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { propagateConstants } from "./propagate-constants.ts";

test("decides a branch, and then the phi and the branch that follow from it", () => {
  const source = `
    fn f(x: i32) -> i32 {
      var n = 2;
      if n * 3 > 8 { n = x; }
      if n == 2 { return x + n; }
      return 0;
    }`;
  expect(ssaAfter(propagateConstants, source)).toMatchInlineSnapshot(`
    "
    fn f(x: i32) -> i32 {
    block0:
      jump block1
    block1:
      jump block2
    block2:
      let v = x + 2
      return v
    }
    "
  `);
});

test("computes as a running shader does, and leaves an infinity to it", () => {
  const source = `
    fn g(a: u32, b: f32) {}
    fn f() { var zero = 0u; var big = 1e30f; g(7u / zero, big * big); }`;
  expect(ssaAfter(propagateConstants, source)).toMatchInlineSnapshot(`
    "
    fn g(a: u32, b: f32) {
    block0:
      return
    }

    fn f() {
    block0:
      let v = 1e+30f * 1e+30f
      g(7u, v)
      return
    }
    "
  `);
});

test("keeps the merge and continuing blocks of a loop that no longer reaches them", () => {
  const source = `fn f() -> i32 { var i = 0; let done = true; loop { if done { return i; } if i > 9 { break; } i++; } return 1; }`;
  expect(ssaAfter(propagateConstants, source)).toMatchInlineSnapshot(`
    "
    fn f() -> i32 {
    block0:
      jump block1
    block1: merge block5 continuing block4
      let i = phi(block0: 0, block4: i)
      jump block2
    block2:
      jump block3
    block3:
      return i
    block4:
      jump block1
    block5:
      unreachable
    }
    "
  `);
});
