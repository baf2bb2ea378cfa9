import { expect, test } from "vitest";
import { leavesSsaAlone, ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { removeDeadCode } from "./remove-dead-code.ts";
import { simplifyAlgebra } from "./simplify-algebra.ts";

test("applies identities of integers and booleans", () => {
  const source = `
    fn g(a: i32, b: bool, c: vec2i, d: i32, e: bool) { discard; }
    fn f(i: i32, n: i32, p: bool, q: bool) { g(1 + i + 2, !(i < n), i * vec2i(1), i32(u32(n)) - n, select(false, p, q)); }`;
  expect(ssaAfter([simplifyAlgebra, removeDeadCode], source)).toMatchInlineSnapshot(`
    "
    fn g(a: i32, b: bool, c: vec2i, d: i32, e: bool) {
    block0:
      discard
      return
    }

    fn f(i: i32, n: i32, p: bool, q: bool) {
    block0:
      let v = i + 3
      let v_1 = i >= n
      let v_2 = vec2i(i)
      let v_3 = q & p
      g(v, v_1, v_2, 0, v_3)
      return
    }
    "
  `);
});

test("applies identities of floats that hold bit for bit", () => {
  const source = `fn f(x: f32, v: vec2f) -> vec2f { return v * vec2f(x * 1 - 0) + -v; }`;
  expect(ssaAfter([simplifyAlgebra, removeDeadCode], source)).toMatchInlineSnapshot(`
    "
    fn f(x: f32, v: vec2f) -> vec2f {
    block0:
      let v_1 = v * x
      let v_2 = v_1 - v
      return v_2
    }
    "
  `);
});

test("leaves alone what would change a zero's sign, a NaN or a rounding", () => {
  const source = `
    fn g(a: vec4f, b: vec2<bool>) {}
    fn f(x: f32, y: f32) { g(vec4f(x + 0, x * 0, x - x, x * 3 * 5), vec2(!(x < y), x == x)); }`;
  expect(leavesSsaAlone(simplifyAlgebra, source)).toBe(true);
});
