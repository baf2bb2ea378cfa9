import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../../test/support/listing.ts";
import { fillLargeZeros } from "./fill-large-zeros.ts";

test("fills a large array in a loop, also within a constant", () => {
  expect(
    after(
      fillLargeZeros,
      `struct S { n: u32, a: array<u32, 500> } fn f() -> S { var a: array<u32, 500>; return S(1, array<u32, 500>()); }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    struct S {
      n: u32,
      a: array<u32, 500>,
    }

    fn zero_array() -> array<u32, 500> {
      var zeros: array<u32, 500>;
      var i = 0u;
      for (; i < 500u; i++) {
        zeros[i] = 0u;
      }
      return zeros;
    }

    fn f() -> S {
      var a = zero_array();
      return S(1u, zero_array());
    }
    "
  `);
});

test("leaves a small zero to be written out", () => {
  expect(leavesAlone(fillLargeZeros, `fn f() { var a: array<u32, 64>; }`)).toBe(true);
});
