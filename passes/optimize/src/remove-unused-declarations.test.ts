import { expect, test } from "vitest";
import { graphAfter, leavesSsaAlone } from "../../../test/support/optimizer-passes.ts";
import { removeUnusedDeclarations } from "./remove-unused-declarations.ts";

test("keeps overrides, and what an entry point needs", () => {
  const source = `
    const used = 1.5;
    const spare = 2;
    override unread = 3;
    struct Unused { a: f32 }
    var<private> idle: f32;
    fn never() { idle = 1; }
    @fragment fn main() -> @location(0) f32 { return used; }`;
  expect(graphAfter(removeUnusedDeclarations, source)).toMatchInlineSnapshot(`
    "
    const used = 1.5;

    override unread: i32 = 3;

    @fragment
    fn main() -> @location(0) f32 {
    block0:
      return used
    }
    "
  `);
});

test("leaves a library whole", () => {
  const source = `var<private> idle: f32; fn never() {}`;
  expect(leavesSsaAlone(removeUnusedDeclarations, source)).toBe(true);
});
