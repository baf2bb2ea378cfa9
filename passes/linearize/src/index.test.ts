import { hoistLocals } from "@nanoshade/hoist-locals";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { linearize } from "./index.ts";

const passes = [lowerShortCircuit, hoistLocals, linearize];

test("turns a temporary into phis that name the blocks its values come from", () => {
  expect(after(passes, "fn f(a: bool, b: bool, c: bool) -> bool { return a && (b || c); }")).toMatchInlineSnapshot(`
    "
    fn f(a: bool, b: bool, c: bool) -> bool {
    block0: merge block4
      branch a -> block1, block4
    block1: merge block3
      branch !b -> block2, block3
    block2:
      jump block3
    block3:
      let either = phi(block1: b, block2: c)
      jump block4
    block4:
      let both = phi(block0: a, block3: either)
      return both
    }
    "
  `);
});

test("marks loops and switches, and sends break and continue to the right one", () => {
  const source = "fn f(n: u32) { while n > 0 { switch n { case 1, 2: { continue; } default: { break; } } return; } }";
  expect(after(passes, source)).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
    block0:
      jump block1
    block1: merge block8 continuing block7
      jump block2
    block2:
      branch n > 0u -> block3, block8
    block3: merge block6
      switch n -> default: block5, 1: block4, 2: block4
    block4:
      jump block7
    block5:
      jump block6
    block6:
      return
    block7:
      jump block1
    block8:
      return
    }
    "
  `);
});

test("keeps the blocks that a construct needs even if nothing reaches them", () => {
  expect(
    after(passes, "fn f(n: u32) -> u32 { loop { let m = n; return m; continuing { break if m > 0; } } }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) -> u32 {
    block0:
      jump block1
    block1: merge block4 continuing block3
      jump block2
    block2:
      let m = n
      return m
    block3:
      jump block1
    block4:
      unreachable
    }
    "
  `);
});
