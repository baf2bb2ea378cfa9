import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { guardBitRanges } from "./guard-bit-ranges.ts";

test("cuts a range short at the end of the word", () => {
  expect(
    after(guardBitRanges, "fn f(x: i32, n: u32) { _ = insertBits(x, 1, n, 8); _ = extractBits(x, 24, 8); }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(x: i32, n: u32) {
      let t = min(n, 32u);
      _ = insertBits(x, 1, t, min(8u, 32u - t));
      _ = extractBits(x, 24u, 8u);
    }
    "
  `);
});
