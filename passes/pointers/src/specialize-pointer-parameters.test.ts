import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { specializePointerParameters } from "./specialize-pointer-parameters.ts";

test("makes one copy for each shape of pointer, through calls of any depth", () => {
  const source = `struct S { a: u32, b: array<u32, 4> }
    @group(0) @binding(0) var<storage> s: S;
    fn inner(p: ptr<storage, u32>) -> u32 { return *p; }
    fn outer(p: ptr<storage, u32>) -> u32 { return inner(p); }
    fn f(i: i32) -> u32 { return outer(&s.b[i]) + outer(&s.b[1]) + inner(&s.a); }`;
  expect(after(specializePointerParameters, source)).toMatchInlineSnapshot(`
    "
    struct S {
      a: u32,
      b: array<u32, 4>,
    }

    @group(0) @binding(0) var<storage, read> s: S;

    fn inner() -> u32 {
      return s.a;
    }

    fn inner_1(p_index: i32) -> u32 {
      return s.b[p_index];
    }

    fn outer(p_index: i32) -> u32 {
      return inner_1(p_index);
    }

    fn f(i: i32) -> u32 {
      return outer(i) + outer(1) + inner();
    }
    "
  `);
});

test("passes a function variable whole, with the way to its part", () => {
  const source =
    "fn set_one(p: ptr<function, u32>) { *p = 1; } fn f(i: u32) { var a: array<u32, 2>; var b: u32; set_one(&a[i]); set_one(&b); }";
  expect(after(specializePointerParameters, source)).toMatchInlineSnapshot(`
    "
    fn set_one(p: ptr<function, u32>) {
      *p = 1u;
    }

    fn set_one_1(p: ptr<function, array<u32, 2>>, p_index: u32) {
      (*p)[p_index] = 1u;
    }

    fn f(i: u32) {
      var a: array<u32, 2>;
      var b: u32;
      set_one_1(&a, i);
      set_one(&b);
    }
    "
  `);
});
