import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { removeDeadCode } from "./remove-dead-code.ts";

test("removes cycles, unread variables and pure calls, and keeps effects and anchors", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    fn pure(x: u32) -> u32 { return x + data[0]; }
    fn writes() -> u32 { data[0] = 1; return 1; }
    fn f(n: u32) {
      var unread: array<u32, 4>;
      var count = 0u;
      _ = &data;
      loop { count++; unread[n] = pure(count); let ignored = writes(); if n > 0 { break; } }
    }`;
  expect(ssaAfter(removeDeadCode, source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;

    fn pure(x: u32) -> u32 {
    block0:
      let v = data[0]
      let v_1 = x + v
      return v_1
    }

    fn writes() -> u32 {
    block0:
      data[0] = 1u
      return 1u
    }

    fn f(n: u32) {
    block0:
      _ = &data
      jump block1
    block1: merge block6 continuing block5
      jump block2
    block2: merge block4
      writes()
      let v = n > 0u
      branch v -> block3, block4
    block3:
      jump block6
    block4:
      jump block5
    block5:
      jump block1
    block6:
      return
    }
    "
  `);
});
