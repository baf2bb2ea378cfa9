import { expect, test } from "vitest";
import { after, messages } from "../../../test/support/listing.ts";
import { substituteOverrides } from "./substitute-overrides.ts";

test("folds supplied values and defaults into sizes and code", () => {
  const source = `override n = 4u; @id(7) override scale: f32; override twice = n * 2; var<workgroup> a: array<f32, n * 2>;
    @compute @workgroup_size(n) fn main() { a[twice - 1] = scale * a[0]; }`;
  expect(after(substituteOverrides, source, { constants: { n: 8, 7: 0.5 } })).toMatchInlineSnapshot(`
    "
    const n = 8u;
    const scale = 0.5f;
    const twice = 16u;

    var<workgroup> a: array<f32, 16>;

    @compute @workgroup_size(n)
    fn main() {
      a[15u] = scale * a[0];
    }
    "
  `);
});

test.each([
  ["override a: u32; fn f() { _ = a; }", {}, "has no default"],
  ["override a: u32;", { b: 1 }, "there is no override 'b'"],
  ["override a: u32;", { a: -1 }, "does not fit"],
  ["override a: f32;", { a: 1e39 }, "does not fit"],
  ["override a: f32;", { a: Number.NaN }, "does not fit"],
  ["@id(3) override a: u32;", { a: 1 }, "its key in 'constants' is '3'"],
  ["override a: u32; fn f(x: u32) { _ = x / a; }", { a: 0 }, "division by zero"],
  ["override a: u32; fn f(x: vec2u) { _ = x[a]; }", { a: 2 }, "out of bounds"],
  ["override a: u32; var<workgroup> w: array<u32, a>; fn f() { w[2] = 1; }", { a: 2 }, "index 2 is out of bounds"],
  ["override a: u32; var<workgroup> w: array<u32, a>;", { a: 0 }, "cannot have 0 elements"],
  ["override a: i32; @compute @workgroup_size(a) fn main() {}", { a: 0 }, "at least 1"],
])("rejects %s with %o", (source, constants, message) => {
  expect(messages(source, { constants })).toEqual([expect.stringContaining(message)]);
});

test("does not evaluate what is ruled out or replaced", () => {
  expect(
    messages("override a: u32; override b = 1 / a; fn f() { _ = a > 0 && 8 / a > b; }", { constants: { a: 0, b: 1 } }),
  ).toEqual([]);
});

test("an override may be named like a property of every object", () => {
  expect(
    messages("override constructor: u32; @compute @workgroup_size(constructor) fn main() {}", { entryPoint: "main" }),
  ).toEqual([expect.stringContaining("has no default")]);
});
