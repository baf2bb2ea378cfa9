import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { simplifyControlFlow } from "./simplify-control-flow.ts";

test("makes a conditional break one branch, and dissolves a switch with one case", () => {
  const source = `
    fn g() {}
    fn f(c: bool, k: u32) { loop { if c { break; } switch k { default: { g(); } } } }`;
  expect(ssaAfter(simplifyControlFlow, source)).toMatchInlineSnapshot(`
    "
    fn g() {
    block0:
      return
    }

    fn f(c: bool, k: u32) {
    block0:
      jump block1
    block1: merge block4 continuing block3
      branch c -> block4, block2
    block2:
      g()
      jump block3
    block3:
      jump block1
    block4:
      return
    }
    "
  `);
});

test("keeps a switch that is left from inside an if", () => {
  const source = `
    fn g() {}
    fn f(c: bool) { switch 0 { default: { if c { g(); break; } g(); } } }`;
  expect(ssaAfter(simplifyControlFlow, source)).toMatchInlineSnapshot(`
    "
    fn g() {
    block0:
      return
    }

    fn f(c: bool) {
    block0: merge block4
      switch 0 -> default: block1
    block1: merge block3
      branch c -> block2, block3
    block2:
      g()
      jump block4
    block3:
      g()
      jump block4
    block4:
      return
    }
    "
  `);
});
