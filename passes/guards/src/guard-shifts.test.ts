import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { guardShifts } from "./guard-shifts.ts";

test("masks a count that is not constant", () => {
  expect(after(guardShifts, "fn f(a: vec2i, n: vec2u) { _ = a << n; _ = a.x >> 31; }")).toMatchInlineSnapshot(`
    "
    fn f(a: vec2i, n: vec2u) {
      _ = a << (n & vec2u(31u));
      _ = a.x >> 31u;
    }
    "
  `);
});
