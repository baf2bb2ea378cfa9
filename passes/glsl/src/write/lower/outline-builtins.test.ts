import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { outlineBuiltins } from "./outline-builtins.ts";

test("gives each long builtin a function, which has its guard", () => {
  expect(
    after(outlineBuiltins, `fn f(a: i32, n: i32) -> i32 { return a % 3 + (a + 1) % n + a / 2 + countOneBits(a); }`),
  ).toMatchInlineSnapshot(`
    "
    fn remainder_i32(x: i32, y: i32) -> i32 {
      return x % y;
    }

    fn countOneBits_i32(x: i32) -> i32 {
      return countOneBits(x);
    }

    fn f(a: i32, n: i32) -> i32 {
      return remainder_i32(a, 3) + remainder_i32(a + 1, n) + a / 2 + countOneBits_i32(a);
    }
    "
  `);
});
