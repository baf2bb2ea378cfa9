import { expect, test } from "vitest";
import { leavesSsaAlone, ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { selectValues } from "./select-values.ts";
import { simplifyControlFlow } from "./simplify-control-flow.ts";

test("selects between cheap values, inner choices first", () => {
  const source = `fn f(a: bool, b: bool, x: i32) -> i32 { var y = x; if a { if b { y = x + 1; } } return y; }`;
  expect(ssaAfter([selectValues, simplifyControlFlow], source)).toMatchInlineSnapshot(`
    "
    fn f(a: bool, b: bool, x: i32) -> i32 {
    block0:
      let v = x + 1
      let y = select(x, v, b)
      let y_1 = select(x, y, a)
      return y_1
    }
    "
  `);
});

test("does not run a derivative or a read of a buffer early", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    fn f(c: bool, x: f32) -> f32 { var y = x; if c { y = dpdx(x); } if c { y = f32(data[0]); } return y; }`;
  expect(leavesSsaAlone(selectValues, source)).toBe(true);
});
