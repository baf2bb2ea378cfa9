import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../test/support/listing.ts";
import { dropUnreachable } from "./drop-unreachable.ts";

test("drops what no entry point reaches, and keeps overrides, tables and bindings that are only named", () => {
  const source = `
    const SCALE = 2; const TABLE = array(1.0, 2.0); const SPARE = array(3, 4);
    override unset: f32;
    struct Inner { x: f32 } struct Outer { inner: Inner } struct Unused { y: u32 }
    @group(0) @binding(0) var named: texture_2d<f32>;
    @group(0) @binding(1) var<uniform> unread: Unused;
    fn dead() -> u32 { return unread.y; }
    fn look_up(i: u32) -> f32 { const half = 0.5; var o: Outer; return TABLE[i] * SCALE * half + o.inner.x; }
    @fragment fn main() { _ = named; _ = look_up(1); }`;
  expect(after(dropUnreachable, source)).toMatchInlineSnapshot(`
    "
    const TABLE = array(1.0, 2.0);

    override unset: f32;

    struct Inner {
      x: f32,
    }

    struct Outer {
      inner: Inner,
    }

    @group(0) @binding(0) var named: texture_2d<f32>;

    fn look_up(i: u32) -> f32 {
      var o: Outer;
      return TABLE[i] * 2.0 * 0.5 + o.inner.x;
    }

    @fragment
    fn main() {
      _ = named;
      look_up(1u);
    }
    "
  `);
});

test("gives back its input if everything is needed", () => {
  const source = `const TABLE = array(1, 2); struct Pair { a: i32, b: i32 } var<private> i: u32;
    fn first() -> i32 { var pair: Pair; return TABLE[i]; }
    @fragment fn main() { _ = first(); }`;
  expect(leavesAlone(dropUnreachable, source)).toBe(true);
});

test("leaves a library whole", () => {
  expect(leavesAlone(dropUnreachable, "const K = 1; struct S { a: f32 } fn unused() { const j = K; }")).toBe(true);
});
