import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../../test/support/listing.ts";
import { foldContinuing } from "./fold-continuing.ts";

test("moves a continuing block to the end of the body", () => {
  expect(
    after(
      foldContinuing,
      `fn f() { var i = 0; loop { let step = i; if i == 2 { continue; } i *= 2; continuing { i += step; break if i > 9; } } }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    fn f() {
      var i = 0;
      loop {
        let step = i;
        {
          trip: {
            if i == 2 {
              exit trip;
            }
            i *= 2;
          }
        }
        i += step;
        if i > 9 {
          break;
        }
      }
    }
    "
  `);
});

test("leaves what fits the header of a for loop", () => {
  expect(leavesAlone(foldContinuing, `fn f() { for (var i = 0; i < 4; i++) { continue; } }`)).toBe(true);
});
