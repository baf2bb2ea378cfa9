import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { guardDivision } from "./guard-division.ts";

test("divides by 1 wherever SPIR-V would not define the result", () => {
  expect(after(guardDivision, "fn f(a: vec2u, b: u32, c: i32) { _ = a / b; _ = (c + 1) % c; }")).toMatchInlineSnapshot(`
    "
    fn f(a: vec2u, b: u32, c: i32) {
      let t = vec2u(b);
      _ = a / select(t, vec2u(1u), t == vec2u());
      let t_1 = c + 1;
      _ = t_1 % select(c, 1, (c == 0) | ((t_1 == -2147483648) & (c == -1)));
    }
    "
  `);
});

test("leaves floats and safe constant divisors alone", () => {
  expect(leavesAlone(guardDivision, "fn f(a: f32, c: i32) { _ = a / a; _ = c / -2; }")).toBe(true);
  expect(leavesAlone(guardDivision, "fn f(c: i32) { _ = c / -1; }")).toBe(false);
});
