import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { inlinePointerLets } from "./inline-pointer-lets.ts";

test("fixes a pointer's indices where it is declared", () => {
  expect(
    after(
      inlinePointerLets,
      "fn f() { var a: array<vec2u, 4>; var i = 0; let p = &a[i + 1]; let q = p; i = 2; q.x = 5; }",
    ),
  ).toMatchInlineSnapshot(`
    "
    fn f() {
      var a: array<vec2u, 4>;
      var i = 0;
      let t = i + 1;
      i = 2;
      a[t].x = 5u;
    }
    "
  `);
});
