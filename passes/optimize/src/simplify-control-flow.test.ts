import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { simplifyControlFlow } from "./simplify-control-flow.ts";
import { functionPass } from "./support/function-pass.ts";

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

test("takes the mark from a block that returns", () => {
  const returnAtOnce = functionPass("return-at-once", "Ends the first block as the last ends", (fn) => ({
    ...fn,
    blocks: fn.blocks.with(0, { ...fn.blocks[0], exit: fn.blocks[fn.blocks.length - 1].exit }),
  }));
  expect(ssaAfter([returnAtOnce, simplifyControlFlow], "fn f() { if true { return; } }")).toBe(
    "\nfn f() {\nblock0:\n  return\n}\n",
  );
});
