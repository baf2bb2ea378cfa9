import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { initializeInMain } from "./initialize-in-main.ts";

test("stores a large zero on entry, and leaves a small one in its declaration", () => {
  expect(
    after(
      initializeInMain,
      `var<private> stack: array<u32, 500>; var<private> top: u32; @fragment fn main() { stack[top] = 1; }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    var<private> stack: array<u32, 500>;
    var<private> top: u32;

    @fragment
    fn main() {
      stack = array<u32, 500>();
      stack[top] = 1u;
    }
    "
  `);
});
