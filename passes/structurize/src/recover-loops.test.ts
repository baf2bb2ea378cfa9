import { hoistLocals } from "@nanoshade/hoist-locals";
import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { placeLocals, recoverLoops } from "./index.ts";

const recovered = (body) => after([hoistLocals, recoverLoops, placeLocals], `fn f(n: u32) -> u32 { ${body} }`);

test("a loop with a counter becomes for", () => {
  expect(
    recovered("var i = 0u; var sum = 0u; loop { if i >= n { break; } i++; sum += 2; } return sum;"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) -> u32 {
      var sum = 0u;
      for (var i = 0u; i < n; i++) {
        sum += 2u;
      }
      return sum;
    }
    "
  `);
});

test("an update that a continue skips stays where it is", () => {
  expect(
    recovered("var i = 0u; loop { if i >= n { break; } if n > 1 { continue; } i++; } return i;"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) -> u32 {
      var i = 0u;
      while i < n {
        if n > 1u {
          continue;
        }
        i++;
      }
      return i;
    }
    "
  `);
});

test("a comparison of floats is not reversed, since one may be NaN", () => {
  expect(recovered("var x = 0.0; loop { if x >= 2 { break; } x += 1; } return u32(x);")).toContain("while !(x >= 2.0)");
});

test("leaves a loop that does not start with its test alone", () => {
  expect(leavesAlone(recoverLoops, "fn f(n: u32) { var i = 0u; loop { i++; if i >= n { break; } } }")).toBe(true);
});
