import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { hoistInvariants } from "./hoist-invariants.ts";

test("moves what is harmless and runs on each trip", () => {
  const source = `
    var<private> total: f32;
    fn f(size: f32, n: u32) {
      for (var i = 0u; i < n * 2; i++) {
        total += size * 0.5 + dpdx(size);
        if i == 3 { total = size * 4; }
      }
    }`;
  expect(ssaAfter(hoistInvariants, source)).toMatchInlineSnapshot(`
    "
    var<private> total: f32;

    fn f(size: f32, n: u32) {
    block0:
      let v = n * 2u
      let v_1 = size * 0.5
      jump block1
    block1: merge block7 continuing block6
      let i = phi(block0: 0u, block6: v_9)
      jump block2
    block2:
      let v_2 = i < v
      branch v_2 -> block3, block7
    block3: merge block5
      let v_3 = total
      let v_4 = dpdx(size)
      let v_5 = v_1 + v_4
      let v_6 = v_3 + v_5
      total = v_6
      let v_7 = i == 3u
      branch v_7 -> block4, block5
    block4:
      let v_8 = size * 4.0
      total = v_8
      jump block5
    block5:
      jump block6
    block6:
      let v_9 = i + 1u
      jump block1
    block7:
      return
    }
    "
  `);
});
