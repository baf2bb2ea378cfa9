import { expect, test } from "vitest";
import { leavesSsaAlone, ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { forwardLoads } from "./forward-loads.ts";

test("remembers a place until something may change it", () => {
  const source = `
    var<workgroup> tile: array<u32, 4>;
    fn g(a: u32, b: u32) {}
    fn f(i: u32, x: u32) {
      tile[0] = x;
      tile[1] = 1;
      let kept = tile[0];
      tile[i] = 2;
      let overwritten = tile[0];
      workgroupBarrier();
      g(kept + overwritten, tile[0]);
    }`;
  expect(ssaAfter(forwardLoads, source)).toMatchInlineSnapshot(`
    "
    var<workgroup> tile: array<u32, 4>;

    fn g(a: u32, b: u32) {
    block0:
      return
    }

    fn f(i: u32, x: u32) {
    block0:
      tile[0] = x
      tile[1] = 1u
      tile[i] = 2u
      let overwritten = tile[0]
      workgroupBarrier()
      let v = x + overwritten
      let v_1 = tile[0]
      g(v, v_1)
      return
    }
    "
  `);
});

test("does not take a store to a buffer to have happened", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    fn f(x: u32) -> u32 { discard; data[0] = x; return data[0]; }`;
  expect(leavesSsaAlone(forwardLoads, source)).toBe(true);
});
