import { expect, test } from "vitest";
import { graphAfter, leavesSsaAlone } from "../../../test/support/optimizer-passes.ts";
import { nameValues } from "./name-values.ts";
import { splitAggregates } from "./split-aggregates.ts";

test("splits level by level, and stops at an array that is indexed at run time", () => {
  const source = `
    struct Inner { a: f32, list: array<f32, 2> }
    struct Outer { inner: Inner, b: f32 }
    fn f(i: u32) -> Inner { var s: Outer; s.inner.list[i] = s.b; return s.inner; }`;
  expect(graphAfter([nameValues, splitAggregates], source)).toMatchInlineSnapshot(`
    "
    struct Inner {
      a: f32,
      list: array<f32, 2>,
    }

    struct Outer {
      inner: Inner,
      b: f32,
    }

    fn f(i: u32) -> Inner {
      var s_inner_a: f32;
      var s_inner_list: array<f32, 2>;
      var s_b: f32;
    block0:
      s_inner_a = 0.0
      s_inner_list = array<f32, 2>()
      s_b = 0.0
      let v = s_b
      s_inner_list[i] = v
      let v_1 = s_inner_a
      let v_2 = s_inner_list
      let v_3 = Inner(v_1, v_2)
      return v_3
    }
    "
  `);
});

test("leaves alone a variable with a part whose address is passed on", () => {
  const source = `
    struct S { a: f32, b: f32 }
    fn g(p: ptr<function, f32>) {}
    fn f() { var s: S; g(&s.a); }`;
  expect(leavesSsaAlone(splitAggregates, source)).toBe(true);
});
