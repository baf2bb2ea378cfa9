import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { hoistLocals } from "./index.ts";

test("declares variables first, and sets them again where they were declared", () => {
  expect(
    after(hoistLocals, "fn f(n: u32) { for (var i = 0u; i < n; i++) { var sum: u32; var step = 2u; sum += step; } }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      var i: u32;
      var sum: u32;
      var step: u32;
      for (i = 0u; i < n; i++) {
        sum = 0u;
        step = 2u;
        sum += step;
      }
    }
    "
  `);
});

test("a hoisted variable does not capture other uses of its name", () => {
  expect(
    after(hoistLocals, "fn f(x: u32) -> u32 { let y = min(x, 1); { var min = 2u; var x = min; } return x + y; }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(x: u32) -> u32 {
      var min_1: u32;
      var x_1: u32;
      let y = min(x, 1u);
      {
        min_1 = 2u;
        x_1 = min_1;
      }
      return x + y;
    }
    "
  `);
});

test("leaves a function without variables alone", () => {
  expect(leavesAlone(hoistLocals, "fn f(x: u32) -> u32 { let y = x; return y; }")).toBe(true);
});
