import { expect, test } from "vitest";
import { leavesSsaAlone, ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { shareSubexpressions } from "./share-subexpressions.ts";

test("shares operations and reads of memory that cannot change", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(0) @binding(1) var<uniform> scale: u32;
    fn f(x: u32) -> u32 { return (scale * x + data[0]) ^ (x * scale + data[0]); }`;
  expect(ssaAfter(shareSubexpressions, source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(0) @binding(1) var<uniform> scale: u32;

    fn f(x: u32) -> u32 {
    block0:
      let v = scale
      let v_1 = v * x
      let v_2 = data[0]
      let v_3 = v_1 + v_2
      let v_4 = data[0]
      let v_5 = v_1 + v_4
      let v_6 = v_3 ^ v_5
      return v_6
    }
    "
  `);
});

test("does not carry a value out of a loop", () => {
  const source = `fn f(x: u32, y: u32) -> u32 { loop { if x * 2 > y { break; } } return x * 2; }`;
  expect(leavesSsaAlone(shareSubexpressions, source)).toBe(true);
});

test("does not share a subgroup operation, a derivative across blocks, or a product of matrices turned round", () => {
  const source = `
    enable subgroups;
    fn f(x: f32, c: bool, m: mat2x2f, n: mat2x2f) {
      _ = vec3f(subgroupAdd(x), subgroupAdd(x), dpdx(x));
      _ = m * n + n * m;
      if c { let again = dpdx(x); }
    }`;
  expect(leavesSsaAlone(shareSubexpressions, source)).toBe(true);
});
