import { expect, test } from "vitest";
import { graphAfter } from "../../../test/support/optimizer-passes.ts";
import { localizePrivates } from "./localize-privates.ts";

test("moves what only an entry point names", () => {
  const source = `
    var<private> own = 1;
    var<private> shared_with_f: i32;
    fn f() { shared_with_f = 2; }
    @fragment fn main() { f(); own += shared_with_f; }`;
  expect(graphAfter(localizePrivates, source)).toMatchInlineSnapshot(`
    "
    var<private> shared_with_f: i32;

    fn f() {
    block0:
      shared_with_f = 2
      return
    }

    @fragment
    fn main() {
      var own: i32;
    block0:
      own = 1
      f()
      own += shared_with_f
      return
    }
    "
  `);
});
