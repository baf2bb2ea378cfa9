import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../../test/support/listing.ts";
import { orderOperands } from "./order-operands.ts";

test("evaluates first what a later operand changes, and what GLSL might skip", () => {
  expect(
    after(
      orderOperands,
      `
    var<private> seed: u32;
    fn random() -> u32 { seed++; return seed; }
    fn put(p: ptr<function, u32>, x: u32) -> u32 { *p = x; return x; }
    fn f(c: bool) { var x = seed + random(); x = select(random(), 1, c); x = put(&x, put(&x, 2)); }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    var<private> seed: u32;

    fn random() -> u32 {
      seed++;
      return seed;
    }

    fn put(p: ptr<function, u32>, x: u32) -> u32 {
      *p = x;
      return x;
    }

    fn f(c: bool) {
      let t = seed;
      var x = t + random();
      let t_1 = random();
      x = select(t_1, 1u, c);
      let t_2 = put(&x, 2u);
      x = put(&x, t_2);
    }
    "
  `);
});

test("leaves operands that cannot tell", () => {
  expect(
    leavesAlone(
      orderOperands,
      `var<private> n: u32; fn next() -> u32 { n++; return n; } fn twice(x: u32) -> u32 { return 2 * x; } fn f() { var x = 1u; x = x + next() * twice(x); }`,
    ),
  ).toBe(true);
});
