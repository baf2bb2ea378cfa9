import { expect, test } from "vitest";
import { leavesSsaAlone, ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { removeDeadCode } from "./remove-dead-code.ts";
import { removeGuards } from "./remove-guards.ts";

test("uses the bounds of a counter", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    fn f() { for (var i = 0; i < 4; i++) { data[min(u32(i), 3u)] = 1u << (u32(i) & 31u); } }`;
  expect(ssaAfter([removeGuards, removeDeadCode], source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;

    fn f() {
    block0:
      jump block1
    block1: merge block5 continuing block4
      let i = phi(block0: 0, block4: v_4)
      jump block2
    block2:
      let v = i < 4
      branch v -> block3, block5
    block3:
      let v_1 = u32(i)
      let v_2 = u32(i)
      let v_3 = 1u << v_2
      data[v_1] = v_3
      jump block4
    block4:
      let v_4 = i + 1
      jump block1
    block5:
      return
    }
    "
  `);
});

test("uses a comparison with a length", () => {
  const source = `fn f(i: u32, n: u32) -> u32 { if i >= n { return 0; } return min(i, n - 1); }`;
  expect(ssaAfter([removeGuards, removeDeadCode], source)).toMatchInlineSnapshot(`
    "
    fn f(i: u32, n: u32) -> u32 {
    block0: merge block2
      let v = i >= n
      branch v -> block1, block2
    block1:
      return 0u
    block2:
      return i
    }
    "
  `);
});

test("keeps a guard on what may wrap around or be negative", () => {
  const source = `
    fn g(x: u32) {}
    fn f(n: i32, k: i32) {
      for (var i = 0; i < n; i += 2) { g(u32(max(i, 0))); }
      if k < 4 { g(min(u32(k), 3u)); }
    }`;
  expect(leavesSsaAlone(removeGuards, source)).toBe(true);
});
